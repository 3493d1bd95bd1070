"""What the headers' declarations do not say by themselves.

The generator follows docs/conventions.md, so most additions to the API need nothing here. It never
guesses the length of an array: what it cannot bind goes in _api.UNBOUND, which a test wants empty.
A key is the name of a function or a type, or that and a dot and one of its members. In DEFAULTS a
star stands for any function.
"""

# Headers, functions and fields that Python does not offer, and why.
LEFT_OUT = {
    "engine_interface.h": "engines are written in C",
    "packet.h": "engines are written in C",
    "memory.h": "replaced when a program is linked",
    "tasks.h": "a task that needed the interpreter lock could not run in parallel",
    "vulkan_host.h": "takes Vulkan's own handles",
    "vulkan_window.h": "takes Vulkan's own handles",
    "dio_vulkan_desc.can_present": "for windows",
    "dio_vulkan_desc.instance_extension_count": "for windows",
    "dio_vulkan_desc.instance_extensions": "for windows",
    "dio_vulkan_attach_win32": "for windows",
    "dio_scene_desc.on_error": "errors are exceptions",
    "dio_model_load": "Model.load is dio_model_load_with",
}

# The shape of an array, in elements. A name is an integer field of this struct or of one around it,
# which the array then sets. A name with brackets is a function in diorama/_special.py.
_VERTICES = "vertex_count"
_PICTURE = "view_height(), view_width()"
_PICTURES = "count, height, width"
SHAPES = {
    "dio_mesh_desc.positions": _VERTICES,
    "dio_mesh_desc.normals": _VERTICES,
    "dio_mesh_desc.tangents": _VERTICES,
    "dio_mesh_desc.uvs": _VERTICES,
    "dio_mesh_desc.colors": _VERTICES,
    "dio_mesh_desc.scalars": _VERTICES,
    "dio_mesh_desc.joints": "vertex_count, influences",
    "dio_mesh_desc.weights": "vertex_count, influences",
    "dio_morph_target.positions": _VERTICES,
    "dio_morph_target.normals": _VERTICES,
    "dio_morph_target.tangents": _VERTICES,
    "dio_morph_target.uvs": _VERTICES,
    "dio_morph_target.colors": _VERTICES,
    "dio_texture_desc.pixels": "texture_size()",
    "dio_texture_decode.colors": "texture_height(), texture_width()",
    "dio_image.pixels": "height, width, 4",
    "dio_environment_desc.pixels": "height, width",
    "dio_terrain_desc.heights": "rows, columns",
    "dio_skin.inverse_binds": "joint_count",
    "dio_channel.times": "key_count",
    "dio_channel.values": "channel_floats()",
    "dio_model_node.morph_weights": "node_targets()",
    "dio_model_node.variant_materials": "variant_count",
    "dio_play_desc.mask": "joints()",
    "dio_playback_set_mask.mask": "joints()",
    "dio_pose_set.poses": "joints()",
    "dio_pose_set.weights": "joints()",
    "dio_pose_get.out": "joints()",
    "dio_view_read_color.rgba": f"{_PICTURE}, 4",
    "dio_view_read_linear.colors": _PICTURE,
    "dio_view_read_depth.depth": _PICTURE,
    "dio_view_read_normals.normals": _PICTURE,
    "dio_view_read_ids.ids": _PICTURE,
    "dio_batch_pictures.color": f"{_PICTURES}, 4",
    "dio_batch_pictures.depth": _PICTURES,
    "dio_batch_pictures.ids": _PICTURES,
    "dio_batch_pictures.normals": _PICTURES,
}

# Records that a call reads and then changes, other than the one that it is a method of.
CHANGED = {"dio_camera_look_through.view", "dio_scene_fit_scalars.style"}

# Descriptors that are passed as one argument, rather than as keywords.
WHOLE = {"dio_scalar_style"}

# Integers that hold the bits of an enum, where no comment says so.
BITS = {
    "dio_override_clear.fields": "dio_field",
    "dio_override_clear_many.fields": "dio_field",
}

# Pointers that are passed as integers and that the library does not follow, or only for a private
# method.
ADDRESSES = {
    "dio_object_set_user.user",
    "dio_tensor_wait.stream",
    "dio_body_poses.positions",
    "dio_body_poses.rotations",
}

# Fields whose own names would hide a type of Python's or a method of Record.
FIELD_NAMES = {
    "dio_asset_desc.bytes": "data",
    "dio_emitter_desc.keys": "particle_keys",
    "dio_object_parameters.keys": "name_keys",
}

# Where the name that the conventions give is a poor one. Those with an underscore are wrapped in
# diorama/_extended.py.
NAMES = {
    "dio_vulkan_create": "__init__",
    "dio_model_load_with": "load",
    "dio_view_draw_many": "draw_many",
    "dio_trace_cast": "cast",
    "dio_vulkan_prewarm": "prewarm",
    "dio_vulkan_streaming": "streaming",
    "dio_vulkan_notice": "notice",
    "dio_vulkan_list_devices": "list_devices",
    "dio_engine_collect_pick": "collect",
    "dio_engine_apply": "_apply",
    "dio_checker_pass": "check",
    "dio_batch_tensor": "_tensor",
    "dio_tensor_describe": "_describe",
    "dio_tensor_wait": "_wait",
    "dio_cuda_missing": "_cuda_missing",
    "dio_bodies_create": "_create",
    "dio_bodies_move": "_move",
}

# Classes that diorama/_extended.py or diorama/_tensors.py add to, and the module of each.
EXTENDED = {
    "dio_scene": "_extended",
    "dio_engine": "_extended",
    "dio_view": "_extended",
    "dio_image": "_extended",
    "dio_affine": "_extended",
    "dio_batch": "_tensors",
    "dio_tensor": "_tensors",
    "dio_bodies": "_tensors",
}

# Ids whose arrays have calls, and so a class of their own.
ID_ARRAYS = {"dio_object", "dio_billboard"}

# Structs that only private methods take or give.
PRIVATE = {"dio_tensor_info", "dio_bodies_desc", "dio_body_poses"}

# The fields of a descriptor that may be given by position.
POSITIONAL = {
    "dio_view_desc": ["width", "height"],
    "dio_batch_desc": ["width", "height"],
    "dio_object_desc": ["mesh", "material"],
    "dio_mesh_desc": ["positions", "indices"],
    "dio_texture_desc": ["pixels"],
    "dio_environment_desc": ["pixels"],
    "dio_terrain_desc": ["heights"],
    "dio_model_desc": ["nodes"],
    "dio_light_desc": ["type"],
    "dio_sprite_desc": ["texture"],
    "dio_billboard_desc": ["sprite"],
    "dio_emitter_desc": ["sprite"],
    "dio_play_desc": ["clip"],
    "dio_pick_desc": ["x", "y"],
    "dio_capture_desc": ["path"],
    "dio_replay_desc": ["path"],
    "dio_asset_desc": ["path"],
    "dio_legend_desc": ["title"],
    "dio_pack_desc": ["input", "output"],
}

# A default counts only if all the parameters after it have one too.
DEFAULTS = {
    "dio_scene_commit.time": "0.0",
    "dio_pose_set.weights": "None",
    "dio_play_many.offsets": "None",
    "dio_play_many.speeds": "None",
    "dio_texture_create_target.name": "None",
    "dio_shader_compile.name": '"shader"',
    "dio_shader_set_texture.sampler": "()",
    "dio_debug_clear.group": "0",
    "dio_gizmo_draw.group": "0",
    "dio_quat_look_along.up": "(0, 0, 0)",
    "*.fields": '"all"',
    "*.keep": '"local"',
    "*.hidden": "True",
    "*.paused": "True",
    "*.wait": "True",
    "*.linear": "False",
    "*.closed": "False",
    "*.layer": "0",
    "*.fade": "0.0",
}
