// Reading the finer points of a material: glTF's extensions, and catching shadows.

void read_specular(inout shading_point p, surface at) {
    vec4 tint = vec4(material_of(at).specular_color, 1) * read_map(at, MAP_SPECULAR_COLOR);
    if (material_is(at, MATERIAL_GLOSSINESS)) {
        p.head_on = min(tint.rgb, 1);
        p.roughness = 1 - (1 - p.roughness) * tint.a;
        return;
    }
    float contrast = (material_of(at).ior - 1) / (material_of(at).ior + 1);
    p.head_on = min(contrast * contrast * tint.rgb, 1);
    p.specular = material_of(at).specular * read_map(at, MAP_SPECULAR).a;
}

void read_iridescence(inout shading_point p, surface at) {
    vec2 range = material_of(at).iridescence_thickness;
    float thickness = mix(range.x, range.y, read_map(at, MAP_IRIDESCENCE_THICKNESS).g),
          n_v = facing_eye(p, p.normal);
    p.iridescence =
        thickness > 0 ? material_of(at).iridescence * read_map(at, MAP_IRIDESCENCE).r : 0;
    p.film_on_metal = film_reflectance(p.color, material_of(at).iridescence_ior, thickness, n_v);
    p.film_on_other = film_reflectance(p.head_on, material_of(at).iridescence_ior, thickness, n_v);
}

void read_anisotropy(inout shading_point p, surface at, facing base) {
    vec3 texel = has_map(at, MAP_ANISOTROPY) ? read_map(at, MAP_ANISOTROPY).rgb : vec3(1, 0.5, 1);
    vec2 turn = material_of(at).anisotropy_direction,
         direction = mat2(turn, -turn.y, turn.x) * (texel.xy * 2 - 1);
    vec3 grain = tangent_axes(at, find_lookup(at, MAP_ANISOTROPY), base) * vec3(direction, 0);
    p.grain = unit_or(grain - p.normal * dot(p.normal, grain), axes_around(p.normal)[0]);
    p.anisotropy = material_of(at).anisotropy * texel.z;
}

void read_extensions(inout shading_point p, surface at, facing base) {
    if (uses(FEATURE_SPECULAR)) read_specular(p, at);
    if (uses(FEATURE_CLEARCOAT) && material_of(at).clearcoat > 0) {
        p.clearcoat = material_of(at).clearcoat * read_map(at, MAP_CLEARCOAT).r;
        p.clearcoat_roughness =
            material_of(at).clearcoat_roughness * read_map(at, MAP_CLEARCOAT_ROUGHNESS).g;
        p.clearcoat_normal =
            mapped_normal(at, base, MAP_CLEARCOAT_NORMAL, material_of(at).clearcoat_normal_scale) *
            base.side;
        p.emission *= 1 - clearcoat_share(p);
    }
    if (uses(FEATURE_SHEEN)) {
        p.sheen = material_of(at).sheen_color * read_map(at, MAP_SHEEN_COLOR).rgb;
        p.sheen_roughness = material_of(at).sheen_roughness * read_map(at, MAP_SHEEN_ROUGHNESS).a;
    }
    if (uses(FEATURE_TRANSMISSION))
        p.transmission = material_of(at).transmission * read_map(at, MAP_TRANSMISSION).r;
    if (uses(FEATURE_IRIDESCENCE) && material_of(at).iridescence > 0) read_iridescence(p, at);
    if (uses(FEATURE_ANISOTROPY) && material_of(at).anisotropy > 0) read_anisotropy(p, at, base);
}

// The opaque scene's radiance about a spot, over 2^level pixels, with the sky where there is none.
vec3 radiance_behind(vec2 spot, float level, vec3 direction, float roughness) {
    int finer = int(level) - 1;
    spot = clamp(spot, vec2(0), frame.size - 1);
    vec4 light = mix(blur_bilinear(frame.light, finer, spot),
                     blur_bilinear(frame.light, finer + 1, spot), fract(level));
    bool plain = !frame_has(FRAME_SKY) && frame.background.a > 0;
    return light.rgb / frame.exposure + (1 - light.a) * (plain
                                                             ? frame.background.rgb / frame.exposure
                                                             : sky_scattered(direction, roughness));
}

// Where on the screen a ray leaves the glass, and in which direction.
vec2 refracted_spot(shading_point p, vec2 pixel, float ior, float thickness, out vec3 bent) {
    bent = thickness > 0 ? unit_or(refract(-p.to_eye, p.normal, 1 / ior), -p.to_eye) : -p.to_eye;
    vec3 exit = lens_from_relative(frame.lens, p.position + bent * thickness);
    return thickness > 0 ? exit.xy / max(lens_w(frame.lens, exit.z), 1e-9) + frame.lens.middle
                         : pixel;
}

// Adds what shows through glass to `radiance`, and returns its alpha. As far as the glass neither
// tints, bends nor blurs, it simply blends, so that other see-through things show behind it too.
float transmit(shading_point p, surface at, vec2 pixel, inout vec3 radiance) {
    float ior = material_of(at).ior;
    float thickness =
        material_of(at).thickness * read_map(at, MAP_THICKNESS).g * largest_stretch(at.placement);
    float roughness = p.roughness * clamp(2 * ior - 2, 0, 1);
    float level =
        clamp(log2(max(0.15 * frame.size.y * roughness * roughness, 1)), 0, BLUR_LEVELS - 1.001);

    // With dispersion, red and blue are looked up again after green, at indices either side of it.
    float spread = thickness > 0 ? (ior - 1) * 0.025 * material_of(at).dispersion : 0, shift = 0;
    vec3 behind = vec3(0), bent;
    [[dont_unroll]] for (int i = 0; i < (spread > 0 ? 3 : 1); i++) {
        vec2 spot = refracted_spot(p, pixel, max(ior + (i == 1 ? -spread : i / 2 * spread), 1),
                                   thickness, bent);
        behind = mix(behind, radiance_behind(spot, level, bent, roughness),
                     bvec3(i < 2, i == 0, i != 1));
        shift = max(shift, distance(spot, pixel));
    }

    vec3 through = p.color * exp(-material_of(at).absorption * thickness) *
                   (p.transmission * sky_lobes(p).w * under_sheen(p) * (1 - clearcoat_share(p)));
    float blended = min(min3(through), 0.97) * (1 - smoothstep(0.5, 2, max(level, shift / 2)));
    radiance = (radiance + (through - blended) * behind) / (1 - blended);
    return 1 - blended;
}

// How much darker white ground would be here than in the open.
float caught_shadow(shading_point p, ivec2 pixel) {
    p.color = vec3(1), p.metallic = 0, p.roughness = 1, p.occlusion = 1;
    vec3 unshadowed, ambient = reflect_sky(p), lit = reflect_all(p, pixel, unshadowed);
    if (frame_has(FRAME_AMBIENT_OCCLUSION)) {
        float turn = fract(dither(pixel) + 0.618034 / 16 * frame.noise_seed);
        lit -= ambient * (1 - ambient_visibility(pixel, p.position, p.smooth_normal, turn, true));
    }
    return clamp(1 - dot(lit, vec3(1)) / max(dot(ambient + unshadowed, vec3(1)), 1e-9), 0, 1);
}
