// Light in flat bands. As a view's effect, it also inks the edges of objects and their creases.
uniform float bands = 3;
uniform vec3 ink = vec3(0.01);

void surface(inout dio_surface s) {
    s.metallic = 0;
    s.roughness = 1;
}

vec3 light(dio_surface s, dio_light l) {
    float facing = max(dot(s.normal, l.direction), 0) * l.visibility;
    float band = ceil(facing * bands - 0.15) / bands;
    float glint = step(0.99, dot(s.normal, normalize(l.direction + s.to_eye))) * band;
    return (s.color.rgb * band + 0.4 * glint) * l.color / DIO_PI;
}

// The nearer side of an edge takes the ink.
float edge(dio_pixel p, ivec2 offset) {
    ivec2 other = p.pixel + offset;
    float behind = dio_depth_at(other) - p.depth;
    float bend = dio_depth_at(p.pixel - offset) - p.depth + behind;
    bool is_crease = dot(dio_normal_at(p.pixel), dio_normal_at(other)) < 0.6;
    return float(behind > 0 && (bend > 0.03 * p.depth || is_crease));
}

void effect(inout dio_pixel p) {
    int width = max(p.size.y / 360, 1);
    float inked = max(max(edge(p, ivec2(width, 0)), edge(p, ivec2(-width, 0))),
                      max(edge(p, ivec2(0, width)), edge(p, ivec2(0, -width))));
    p.color.rgb = mix(p.color.rgb, ink, inked);
}
