"""Draws a glTF file with Blender's Cycles, as a reference for light.

Usage: blender -b -P cycles.py -- FILE OUT.png WIDTH HEIGHT SAMPLES

It takes the file's first camera and its punctual lights, under an even sky of radiance 1. The
picture is plain sRGB, with a box filter and no tone mapping.
"""

import json
import math
import struct
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy


def read_json(path: Path) -> Any:
    data = path.read_bytes()
    if data.startswith(b"glTF"):
        data = data[20 : 20 + struct.unpack_from("<I", data, 12)[0]]
    return json.loads(data)


def restore_light_units(gltf: Any) -> None:
    """Releases of Blender differ in how they convert these, so they are set from the file."""
    for node in gltf["nodes"]:
        reference = node.get("extensions", {}).get("KHR_lights_punctual")
        if reference is None:
            continue
        given = gltf["extensions"]["KHR_lights_punctual"]["lights"][reference["light"]]
        placed = bpy.data.objects[node["name"]]
        light = next(o.data for o in (placed, *placed.children) if o.type == "LIGHT")
        if light.type == "SUN":
            light.energy, light.angle = given["intensity"], 0
        else:
            light.energy, light.shadow_soft_size = 4 * math.pi * given["intensity"], 0


def make_lambertian(gltf: Any) -> None:
    """For what has no specular lobe. Blender 3's own diffuse one gains light as it gets rougher."""
    for given in gltf.get("materials", []):
        specular = given.get("extensions", {}).get("KHR_materials_specular", {})
        if specular.get("specularFactor") != 0 or "emissiveFactor" in given:
            continue
        tree = bpy.data.materials[given["name"]].node_tree
        lambertian = tree.nodes.new("ShaderNodeBsdfDiffuse")
        lambertian.inputs["Color"].default_value = given["pbrMetallicRoughness"]["baseColorFactor"]
        tree.links.new(lambertian.outputs[0], tree.get_output_node("ALL").inputs["Surface"])


def set_up(scene: Any, width: int, height: int, samples: int) -> None:
    scene.camera = next(o for o in scene.objects if o.type == "CAMERA")
    scene.world = bpy.data.worlds.new("even sky")
    scene.world.color = (1, 1, 1)
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.dither_intensity = 0
    scene.render.image_settings.color_mode = "RGB"
    scene.view_settings.view_transform = "Standard"
    cycles = scene.cycles
    cycles.samples = samples
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 64
    cycles.sample_clamp_indirect = cycles.blur_glossy = cycles.light_sampling_threshold = 0
    cycles.pixel_filter_type = "BOX"


def main() -> None:
    model, picture, width, height, samples = sys.argv[sys.argv.index("--") + 1 :]
    vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer uses a name that NumPy 1.24 lacks
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    gltf = read_json(Path(model))
    restore_light_units(gltf)
    make_lambertian(gltf)
    set_up(bpy.context.scene, int(width), int(height), int(samples))
    bpy.context.scene.render.filepath = str(Path(picture).resolve())
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main()
