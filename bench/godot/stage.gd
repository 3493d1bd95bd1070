## The scene that job.c describes, and the view of it. Godot's defaults stand, but for the effects
## that Diorama's default look has too.
extends SubViewport

const Model := preload("res://model.gd")

var job: Dictionary
var camera := Camera3D.new()
var lights: Array[Light3D] = []
var walkers: Array[Node3D] = []
var players: Array[AnimationPlayer] = []


static func vector_of(v: Array) -> Vector3:
	return Vector3(v[0], v[1], v[2])


static func transform_of(m: Array) -> Transform3D:
	return Transform3D(
		Vector3(m[0], m[1], m[2]),
		Vector3(m[4], m[5], m[6]),
		Vector3(m[8], m[9], m[10]),
		Vector3(m[12], m[13], m[14])
	)


func build(given: Dictionary, folder: String) -> bool:
	job = given
	size = Vector2i(job.width, job.height)
	own_world_3d = true
	render_target_update_mode = UPDATE_ALWAYS
	use_taa = true
	positional_shadow_atlas_size = get_tree().root.positional_shadow_atlas_size
	camera.environment = make_environment()
	camera.far = maxf(camera.far, job.diameter)
	add_child(camera)
	for light: Dictionary in job.poses[0].lights:
		add_light(light)
	if not add_levels(folder) or not add_walkers(folder):
		return false
	move(job.poses[0])
	return true


func make_environment() -> Environment:
	var radiance := Image.create_empty(2, 1, false, Image.FORMAT_RGBAF)
	radiance.fill(Color(job.sky[0], job.sky[1], job.sky[2]))
	var material := PanoramaSkyMaterial.new()
	material.panorama = ImageTexture.create_from_image(radiance)
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = material
	environment.ssao_enabled = true
	environment.sdfgi_enabled = job.indirect_light
	environment.sdfgi_use_occlusion = true
	environment.ssil_enabled = job.indirect_light
	environment.ssr_enabled = job.indirect_light
	return environment


## An energy of 1 shows a white surface as 1, which takes pi lux. Colours are sRGB.
func add_light(given: Dictionary) -> void:
	var light: Light3D
	if given.directional:
		light = DirectionalLight3D.new()
		light.directional_shadow_max_distance = job.diameter
	else:
		light = OmniLight3D.new()
		light.omni_range = given.range if given.range > 0 else job.diameter
		light.omni_attenuation = 2
		light.light_bake_mode = Light3D.BAKE_DYNAMIC if job.moving else Light3D.BAKE_STATIC
	var peak: float = given.color.max()
	var color := vector_of(given.color) / peak
	light.light_color = Color(color.x, color.y, color.z).linear_to_srgb()
	light.light_energy = peak * given.intensity / PI
	light.visible = light.light_energy > 0
	light.shadow_enabled = given.shadows
	add_child(light)
	lights.append(light)


func add_levels(folder: String) -> bool:
	var scene := Model.load_scene(folder.path_join("level.gltf"), GeometryInstance3D.GI_MODE_STATIC)
	if not scene:
		return false
	for given: Dictionary in job.levels:
		var level: Node3D = scene.instantiate()
		level.transform = transform_of(given.matrix)
		add_child(level)
	return true


func add_walkers(folder: String) -> bool:
	if job.poses[0].walkers.is_empty():
		return true
	var scene := Model.load_scene(folder.path_join("walker.gltf"), GeometryInstance3D.GI_MODE_DYNAMIC)
	if not scene:
		return false
	for i in job.poses[0].walkers.size():
		var walker: Node3D = scene.instantiate()
		add_child(walker)
		var player: AnimationPlayer = walker.get_node("AnimationPlayer")
		player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		player.play(player.get_animation_list()[0])
		walkers.append(walker)
		players.append(player)
	return true


func move(pose: Dictionary) -> void:
	for i in lights.size():
		var given: Dictionary = pose.lights[i]
		if given.directional:
			lights[i].quaternion = Quaternion(Vector3.FORWARD, vector_of(given.direction).normalized())
		else:
			lights[i].position = vector_of(given.position)
	for i in walkers.size():
		walkers[i].transform = transform_of(pose.walkers[i].matrix)
		players[i].seek(pose.walkers[i].time, true)


func show_pose(index: int) -> void:
	var pose: Dictionary = job.poses[index]
	camera.fov = rad_to_deg(pose.fov)
	camera.look_at_from_position(vector_of(pose.eye), vector_of(pose.target))
	if job.moving:
		move(pose)


func triangles() -> int:
	return get_render_info(RENDER_INFO_TYPE_VISIBLE, RENDER_INFO_PRIMITIVES_IN_FRAME)
