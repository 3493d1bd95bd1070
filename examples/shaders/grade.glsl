// Colour grading: cool shadows and warm highlights, more contrast and colour, and darker corners.
uniform vec3 shadows = vec3(0.92, 0.98, 1.1), highlights = vec3(1.07, 1, 0.9);
uniform float contrast = 1.08, saturation = 1.1, vignette = 0.35;

void effect(inout dio_pixel p) {
    const float MID_GREY = 0.18;
    float luminance = dot(p.color.rgb, vec3(0.2126, 0.7152, 0.0722));
    vec3 color = max(mix(vec3(luminance), p.color.rgb, saturation), 0);
    color *= mix(shadows, highlights, smoothstep(0, 2 * MID_GREY, luminance));
    color = MID_GREY * pow(color / MID_GREY, vec3(contrast));
    p.color.rgb = color * (1 - vignette * smoothstep(0.3, 0.8, distance(p.uv, vec2(0.5))));
}
