// What comes after a user's source: it calls one of their functions with the engine's values.

dio_surface dio_get_surface() {
    vec4 normal = get_hook(HOOK_NORMAL), emission = get_hook(HOOK_EMISSION),
         through = get_hook(HOOK_THROUGH), uvs = get_hook(HOOK_UVS),
         position = get_hook(HOOK_POSITION), smooth_normal = get_hook(HOOK_SMOOTH_NORMAL);
    return dio_surface(get_hook(HOOK_COLOR), normal.xyz, emission.rgb, normal.w, emission.w,
                       through.x, through.y, through.z, get_hook(HOOK_CUSTOM), uvs.xy, uvs.zw,
                       get_hook(HOOK_VERTEX_COLOR), position.xyz, get_hook(HOOK_MESH_POSITION).xyz,
                       get_hook(HOOK_ORIGIN).xyz, smooth_normal.xyz, get_hook(HOOK_TO_EYE).xyz,
                       get_hook(HOOK_TANGENT), position.w, through.w, smooth_normal.w != 0,
                       ivec2(get_hook(HOOK_MOMENT).zw));
}

#if DIO_STAGE == 0

void main() {
    vec4 uvs = get_hook(HOOK_UVS);
    dio_vertex v = dio_vertex(get_hook(HOOK_MESH_POSITION).xyz, get_hook(HOOK_NORMAL).xyz,
                              get_hook(HOOK_CUSTOM), uvs.xy, uvs.zw, get_hook(HOOK_VERTEX_COLOR),
                              mat4x3(get_hook(HOOK_AXES).xyz, get_hook(HOOK_AXES + 1).xyz,
                                     get_hook(HOOK_AXES + 2).xyz, get_hook(HOOK_ORIGIN).xyz));
    vertex(v);
    put_hook(HOOK_MESH_POSITION, vec4(v.position, 0));
    put_hook(HOOK_NORMAL, vec4(v.normal, 0));
    put_hook(HOOK_CUSTOM, v.custom);
}

#elif DIO_STAGE == 1

void dio_note(dio_surface s, int run, vec4 uv_step, vec3 position_step, vec3 mesh_step) {
    s.uv += uv_step.xy, s.uv2 += uv_step.zw, s.position += position_step,
        s.mesh_position += mesh_step;
    dio_run = run;
    surface(s);
}

void main() {
    dio_surface s = dio_get_surface();
#if DIO_SITES > 0
    [[unroll]] for (int site = 0; site < DIO_SITES; site++) dio_noted[site] =
        vec4[](vec4(DIO_NOT_NOTED), vec4(DIO_NOT_NOTED), vec4(DIO_NOT_NOTED));
    vec4 uv_steps = get_hook(HOOK_UV_STEPS), uv2_steps = get_hook(HOOK_UV2_STEPS);
    dio_note(s, 0, vec4(0), vec3(0), vec3(0));
    dio_note(s, 1, vec4(uv_steps.xy, uv2_steps.xy), get_hook(HOOK_POSITION_STEPS).xyz,
             get_hook(HOOK_MESH_POSITION_STEPS).xyz);
    dio_note(s, 2, vec4(uv_steps.zw, uv2_steps.zw), get_hook(HOOK_POSITION_STEPS + 1).xyz,
             get_hook(HOOK_MESH_POSITION_STEPS + 1).xyz);
    dio_run = DIO_REAL_RUN;
#endif
    surface(s);
    put_hook(HOOK_COLOR, s.color);
    put_hook(HOOK_NORMAL, vec4(s.normal, s.roughness));
    put_hook(HOOK_EMISSION, vec4(s.emission, s.metallic));
    put_hook(HOOK_THROUGH, vec4(s.occlusion, s.transmission, s.thickness, s.depth_behind));
    put_hook(HOOK_CUSTOM, s.custom);
}

#elif DIO_STAGE == 2

void main() {
    vec4 to_light = get_hook(HOOK_TO_LIGHT);
    put_hook(HOOK_LIGHT, vec4(light(dio_get_surface(),
                                    dio_light(to_light.xyz, get_hook(HOOK_LIGHT).rgb, to_light.w)),
                              0));
}

#else

void main() {
    vec2 pixel = get_hook(HOOK_MOMENT).zw, size = get_hook(HOOK_SIZE).xy;
    vec4 position = get_hook(HOOK_POSITION);
    dio_pixel p = dio_pixel(get_hook(HOOK_COLOR), ivec2(pixel), ivec2(size), (pixel + 0.5) / size,
                            position.xyz, get_hook(HOOK_TO_EYE).xyz, position.w);
    effect(p);
    put_hook(HOOK_COLOR, p.color);
}

#endif
