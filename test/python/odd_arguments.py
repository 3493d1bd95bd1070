"""Calls the whole API with values that make no sense. safety_test.py runs it in its own process."""

import functools
import inspect
import math
import re

import numpy as np

import diorama as d
from diorama import _api

ODD = [None, 0, 77, math.nan, "x", (), np.ones((2, 3)), {}, [None]]
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
SKIPPED = {"Engine.__init__", "Engine.trace", "list_devices", "shader_compile"}  # slow


def samples(code):
    """A usable value of each class, by the name that annotations give it."""
    scene, engine = d.Scene(), d.Engine.trace()
    mesh, sprite = d.Mesh(scene, CORNERS, targets=[(CORNERS,)]), d.Sprite(scene)
    clip = {"name": "x", "channels": [{"times": [0], "values": [0, 0, 0]}]}
    model = d.Model(scene, [{"name": "x", "mesh": mesh}], clips=[clip])
    objects, camera = model.spawn_many(count=2), d.Camera(eye=(0, 0, 3))
    objects.play()
    view, batch = d.View(engine, 2, 2), d.Batch(engine, 2, 2)
    engine.apply(scene.commit())
    view.draw(camera)
    batch.draw([camera])
    billboards = d.Billboards(scene, sprite, count=2)
    found = [scene, engine, mesh, sprite, model, objects, objects[0], camera, view, batch, code]
    found += [billboards, billboards[0], d.Material(scene), d.Light(scene), d.Decal(scene)]
    found += [d.Emitter(scene, sprite, rate=1), d.Shader(scene, code), d.Debug(), d.Checker()]
    found += [
        d.Texture(scene, np.ones((1, 1, 4))),
        view.request_pick(0, 0),
        d.Viewport(camera, 4, 4),
    ]
    found += [d.Image(np.ones((1, 1, 4), np.uint8)), d.Asset("x.obj", data=b"v 0 0 0")]
    plain = {"ArrayLike": (1, 1, 1), "float": 1, "Integer": 0, "bool": False, "str": "x"}
    named = {type(each).__name__: each for each in found}
    return named | plain | {"Path": "x.png", "bytes": b"x", "Ids": objects, "Sequence": [{}]}


def usable(annotation, known):
    name = re.match(r"\w+", annotation)[0]
    kind = getattr(d, name, None)
    if name in known:
        return known[name]
    return kind() if isinstance(kind, type) and issubclass(kind, d.Record) else 0


def attempts(path, known):
    holder, _, name = path.rpartition(".")
    function = functools.reduce(getattr, path.removesuffix(".__init__").split("."), d)
    parameters = inspect.signature(function).parameters
    given = {
        key: usable(holder if key == "self" else each.annotation, known)
        for key, each in parameters.items()
        if each.default is each.empty
    }
    yield function, given
    for key in parameters.keys() - {"self"}:
        for value in ODD:
            yield function, given | {key: value}


def try_all():
    """Returns the counts of calls, and of those that raised nothing."""
    calls = successes = 0
    code = d.shader_compile("uniform float x;\nvoid surface(inout dio_surface s) {}")
    paths = [each for each in _api.COUNTERPARTS.values() if each not in SKIPPED and each != "Error"]
    known = samples(code)
    for path in paths:
        print(path, flush=True)
        for function, arguments in attempts(path, known):
            calls += 1
            try:
                function(**arguments)
                successes += 1
            except (d.Error, TypeError, ValueError):
                pass
            except AttributeError:
                assert isinstance(arguments["self"], int)  # there is no sample of its class
        if re.search("destroy|close|update|clear|set_mesh|set_parent|leave", path):
            known = samples(code)
    return calls, successes
