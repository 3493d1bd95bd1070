## Answers godot.c. The first answer is this process's id and what it is. Then a line of input is
## the number of a pose to draw, which is answered with its triangles, or "save".
extends Node

## TAA has 16 jitter positions, and SDFGI converges over 30 frames.
const STILL_FRAMES := 16
const STILL_FRAMES_WITH_SDFGI := 32
const SETTLED_FRAMES := 8
const SETTLED_MS := 2000

var folder := OS.get_executable_path().get_base_dir().path_join("job")
var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("job.json")))
var stage: SubViewport


func _ready() -> void:
	# With preload, a Godot that refused the script would wait for ever.
	var script: GDScript = load("res://stage.gd")
	if script and script.can_instantiate():
		stage = script.new()
		add_child(stage)
		if stage.build(job, folder):
			await settle()
			await serve()
	get_tree().quit()


func draw_pose(pose: int) -> void:
	stage.show_pose(pose)
	await RenderingServer.frame_post_draw


func pipelines_compiled() -> int:
	var count := 0
	for source in [
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SURFACE,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_DRAW,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SPECIALIZATION,
	]:
		count += RenderingServer.get_rendering_info(source)
	return count


## Godot draws with slower ubershaders while it compiles specialised ones in the background. This
## goes round the path until it has stopped asking for more.
func settle() -> void:
	var frame := 0
	var compiled := -1
	var last_frame := 0
	var last_ms := 0
	while frame < last_frame + SETTLED_FRAMES or Time.get_ticks_msec() < last_ms + SETTLED_MS:
		await draw_pose(frame % SETTLED_FRAMES * job.poses.size() / SETTLED_FRAMES)
		frame += 1
		if pipelines_compiled() != compiled:
			compiled = pipelines_compiled()
			last_frame = frame
			last_ms = Time.get_ticks_msec()


func save() -> bool:
	for frame in STILL_FRAMES_WITH_SDFGI if job.indirect_light else STILL_FRAMES:
		await RenderingServer.frame_post_draw
	return stage.get_texture().get_image().save_png(folder.path_join("picture.png")) == OK


func serve() -> void:
	var version := "{major}.{minor}.{patch}".format(Engine.get_version_info())
	var device := RenderingServer.get_video_adapter_name()
	print("answer %d %s on %s" % [OS.get_process_id(), version, device])
	while true:
		var request := OS.read_string_from_stdin()
		if request.is_valid_int():
			await draw_pose(request.to_int())
		elif request != "save" or not await save():
			return
		print("answer ", stage.triangles())
