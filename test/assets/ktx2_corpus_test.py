"""Usage: ktx2_corpus_test.py BUILD FOLDER

Each textured glTF in the folder must draw like its copies whose textures basisu has encoded.
"""

import base64
import io
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image

# basisu's options, and the most mean difference in sRGB levels over the blocks that are covered.
# The encoder itself loses nearly that much on saturated borders in small mipmaps.
KINDS = {
    "ETC1S": (["-etc1s", "-q", "255"], 8),
    "UASTC": (["-uastc", "-uastc_level", "0", "-ktx2_no_zstandard"], 3),
    "UASTC and Zstandard": (["-uastc", "-uastc_level", "0"], 3),
}
COLOR_MAPS = ("baseColor", "emissive", "sheenColor", "specularColor", "diffuse")
EXTENSION, WEBP = "KHR_texture_basisu", "EXT_texture_webp"
build, models = map(Path, sys.argv[1:])


def read_model(path):
    """Its JSON, and a GLB's binary chunk."""
    data = path.read_bytes()
    if path.suffix == ".gltf":
        return json.loads(data), b""
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def read_uri(path, uri):
    if uri.startswith("data:"):
        return base64.b64decode(uri.partition(",")[2])
    return (path.parent / unquote(uri)).read_bytes()


def source_of(texture):
    return texture.get("extensions", {}).get(WEBP, texture).get("source")


def color_textures(value):
    for key, member in value.items():
        if key.removesuffix("Texture") in COLOR_MAPS:
            yield member["index"]
        elif isinstance(member, dict):
            yield from color_textures(member)


def convert(path, options, folder):
    """The KTX2 files are the only sources, so no fallback can pass for them."""
    gltf, binary = read_model(path)
    buffers = [read_uri(path, each["uri"]) if "uri" in each else binary for each in gltf["buffers"]]
    for number, buffer in enumerate(gltf["buffers"]):
        buffer["uri"] = f"{number}.bin"
        (folder / buffer["uri"]).write_bytes(buffers[number])
    textures = gltf["textures"]
    colors = {source_of(textures[i]) for each in gltf["materials"] for i in color_textures(each)}
    tools = build / "basisu"
    basisu = [tools / "ld.so", "--library-path", tools / "lib", tools / "basisu"]
    basisu += ["-mipmap", "-mip_filter", "box"]
    for number, image in enumerate(gltf["images"]):
        if "uri" in image:
            data = read_uri(path, image["uri"])
        else:
            view = gltf["bufferViews"][image["bufferView"]]
            data = buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]]
        Image.open(io.BytesIO(data)).convert("RGBA").save(folder / "source.png", compress_level=0)
        files = [folder / "source.png", "-output_file", folder / f"{number}.ktx2"]
        linear = [] if number in colors else ["-linear"]
        subprocess.run([*basisu, *options, *linear, *files], check=True, capture_output=True)
        gltf["images"][number] = {"uri": f"{number}.ktx2"}
    for texture in textures:
        texture["extensions"] = {EXTENSION: {"source": source_of(texture)}}
        texture.pop("source", None)
    for key in ("extensionsUsed", "extensionsRequired"):
        gltf.setdefault(key, []).append(EXTENSION)
    (folder / "model.gltf").write_text(json.dumps(gltf))
    return folder / "model.gltf"


def draw(model, folder):
    """Means of 4x4 pixels, which average out the encoder's noise and keep any bias."""
    look = "--size 256x256 --samples 1 --no-indirect-light --no-shadows --background transparent"
    command = [build / "diorama", "render", model, "--strict", "-o", folder / "picture.png"]
    subprocess.run([*command, *look.split()], check=True)
    return np.asarray(Image.open(folder / "picture.png").convert("RGBA").reduce(4), float)


def has_plain_textures(path):
    """A corpus also holds files that must be refused."""
    if subprocess.run(
        [build / "diorama", "info", path, "--strict"], capture_output=True
    ).returncode:
        print(f"{path.name:36} skipped, as the original does not load cleanly")
        return False
    gltf = read_model(path)[0]
    return gltf.get("textures") and EXTENSION not in gltf.get("extensionsUsed", [])


def compare(path, folder):
    original = draw(path, folder)
    for kind, (options, limit) in KINDS.items():
        picture = draw(convert(path, options, folder), folder)
        difference = abs(picture - original)[original[..., 3] > 127, :3].mean()
        passed = difference < limit
        print(f"{path.name:36} {kind:20} {difference:5.2f}", "" if passed else "FAILED", flush=True)
        yield passed


with tempfile.TemporaryDirectory() as scratch:
    paths = filter(has_plain_textures, sorted([*models.rglob("*.glb"), *models.rglob("*.gltf")]))
    results = [passed for path in paths for passed in compare(path, Path(scratch))]
sys.exit(0 if results and all(results) else 1)
