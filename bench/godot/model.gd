## Loads glTF, and does to it what the editor's import does by default and a running game does not:
## LODs, shadow meshes and mipmaps.
extends RefCounted

const NORMAL_MERGE_DEGREES := 60.0


## Null if the file cannot be read.
static func load_scene(path: String, gi_mode: GeometryInstance3D.GIMode) -> PackedScene:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(path, state) != OK:
		return null
	for texture: ImageTexture in state.get_images():
		add_mipmaps(texture)
	for entry in state.get_meshes():
		entry.mesh.generate_lods(NORMAL_MERGE_DEGREES, 0, [])
		if entry.mesh.get_surface_arrays(0)[Mesh.ARRAY_BONES] == null:
			entry.mesh.get_mesh().shadow_mesh = shadow_mesh_of(entry.mesh)
	var root := document.generate_scene(state)
	for part: MeshInstance3D in root.find_children("*", "MeshInstance3D"):
		part.gi_mode = gi_mode
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


static func add_mipmaps(texture: ImageTexture) -> void:
	var image := texture.get_image()
	if not image.has_mipmaps():
		image.generate_mipmaps()
		texture.set_image(image)


## The positions alone, welded, with the same LODs. gltf_write.c gives a mesh one surface.
static func shadow_mesh_of(mesh: ImporterMesh) -> ArrayMesh:
	var source := mesh.get_surface_arrays(0)
	var welded := {}
	var remap := PackedInt32Array()
	for position: Vector3 in source[Mesh.ARRAY_VERTEX]:
		remap.append(welded.get_or_add(position, welded.size()))
	var lods := {}
	for lod in mesh.get_surface_lod_count(0):
		lods[mesh.get_surface_lod_size(0, lod)] = remapped(mesh.get_surface_lod_indices(0, lod), remap)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(welded.keys())
	arrays[Mesh.ARRAY_INDEX] = remapped(source[Mesh.ARRAY_INDEX], remap)
	# Positions must be stored as the mesh's are, or the depth pre-pass would not match it.
	var compression := mesh.get_surface_format(0) & Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
	var result := ArrayMesh.new()
	result.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods, compression)
	return result


static func remapped(indices: PackedInt32Array, remap: PackedInt32Array) -> PackedInt32Array:
	var result := PackedInt32Array()
	for index in indices:
		result.append(remap[index])
	return result
