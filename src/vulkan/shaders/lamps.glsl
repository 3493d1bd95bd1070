// Finding the lamps that reach a point: see LAMP_CELL_SIZE.

uint lamp_mask_words() {
    return 4 * divide_up(frame.light_limit, 128);
}

// The masks of a pixel's column and row, and of a distance's slice, which is a sixth of an octave.
uvec3 lamp_masks(ivec2 pixel, float z) {
    uvec2 cells = (uvec2(frame.size) + LAMP_CELL_SIZE - 1) / LAMP_CELL_SIZE,
          cell = uvec2(pixel) / LAMP_CELL_SIZE;
    uint slice =
        uint(clamp(6 * log2(max(z / frame.focus, 1e-9)) + LAMP_SLICES / 2, 0, LAMP_SLICES - 1));
    return uvec3(cell.x, cells.x + cell.y, cells.x + cells.y + slice);
}

// The light that a lamp sends to a point, with the falloff of KHR_lights_punctual.
vec3 lamp_light(gpu_lamp lamp, vec3 position, out vec3 to_light) {
    to_light = -lamp.direction;
    if (lamp.inverse_range < 0) return lamp.intensity;
    to_light = lamp.position - position;
    float squared = max(dot(to_light, to_light), 1e-12);
    float reach = squared * lamp.inverse_range * lamp.inverse_range;
    to_light *= inversesqrt(squared);
    vec3 chord = lamp.direction + to_light; // unlike a cosine, it is precise in a narrow cone
    float cone = clamp(dot(chord, chord) * lamp.cone_scale + lamp.cone_offset, 0, 1);
    return lamp.intensity * (clamp(1 - reach * reach, 0, 1) * cone * cone / squared);
}
