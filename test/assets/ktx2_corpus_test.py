"""Usage: ktx2_corpus_test.py BUILD FOLDER

Each textured GLB in the folder must draw like its copies whose textures basisu has encoded.
"""

import copy
import io
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

# basisu's options, and the most mean difference in sRGB levels over the pixels that are covered.
KINDS = {
    "ETC1S": (["-etc1s", "-q", "255"], 4),
    "UASTC": (["-uastc", "-uastc_level", "0", "-ktx2_no_zstandard"], 2),
    "UASTC and Zstandard": (["-uastc", "-uastc_level", "0"], 2),
}
COLOR_MAPS = ("baseColor", "emissive", "sheenColor", "specularColor", "diffuse")
EXTENSION = "KHR_texture_basisu"
build, models = map(Path, sys.argv[1:])


def read_glb(path):
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def color_textures(value):
    for key, member in value.items():
        if key.removesuffix("Texture") in COLOR_MAPS:
            yield member["index"]
        elif isinstance(member, dict):
            yield from color_textures(member)


def convert(gltf, binary, options, folder):
    """The KTX2 files are the only sources, so no fallback can pass for them."""
    gltf = copy.deepcopy(gltf)
    (folder / "model.bin").write_bytes(binary)
    gltf["buffers"][0]["uri"] = "model.bin"
    textures = gltf["textures"]
    colors = {textures[i]["source"] for each in gltf["materials"] for i in color_textures(each)}
    tools = build / "basisu"
    basisu = [tools / "ld.so", "--library-path", tools / "lib", tools / "basisu", "-mipmap"]
    for number, image in enumerate(gltf["images"]):
        view = gltf["bufferViews"][image["bufferView"]]
        picture = Image.open(io.BytesIO(binary[view.get("byteOffset", 0) :][: view["byteLength"]]))
        picture.convert("RGBA").save(folder / "source.png", compress_level=0)
        files = [folder / "source.png", "-output_file", folder / f"{number}.ktx2"]
        linear = [] if number in colors else ["-linear"]
        subprocess.run([*basisu, *options, *linear, *files], check=True, capture_output=True)
        gltf["images"][number] = {"uri": f"{number}.ktx2"}
    for texture in textures:
        texture["extensions"] = {EXTENSION: {"source": texture.pop("source")}}
    for key in ("extensionsUsed", "extensionsRequired"):
        gltf.setdefault(key, []).append(EXTENSION)
    (folder / "model.gltf").write_text(json.dumps(gltf))
    return folder / "model.gltf"


def draw(model, folder):
    look = "--size 256x256 --samples 1 --no-indirect-light --no-shadows --background transparent"
    command = [build / "diorama", "render", model, "--strict", "-o", folder / "picture.png"]
    subprocess.run([*command, *look.split()], check=True)
    return np.asarray(Image.open(folder / "picture.png").convert("RGBA"), float)


def is_textured(gltf):
    return (
        gltf.get("textures")
        and all("source" in texture for texture in gltf["textures"])
        and all("bufferView" in image for image in gltf["images"])
    )


def compare(path, folder):
    gltf, binary = read_glb(path)
    original = draw(path, folder)
    for kind, (options, limit) in KINDS.items():
        picture = draw(convert(gltf, binary, options, folder), folder)
        difference = abs(picture - original)[original[..., 3] > 0, :3].mean()
        passed = difference < limit
        print(f"{path.name:36} {kind:20} {difference:5.2f}", "" if passed else "FAILED", flush=True)
        yield passed


with tempfile.TemporaryDirectory() as scratch:
    paths = [path for path in sorted(models.rglob("*.glb")) if is_textured(read_glb(path)[0])]
    results = [passed for path in paths for passed in compare(path, Path(scratch))]
sys.exit(0 if results and all(results) else 1)
