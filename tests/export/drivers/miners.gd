# Plays a minute of examples/godot, and prints each choice that is new. This is for Godot 3.
extends SceneTree

var _main = load(ProjectSettings.get_setting("application/run/main_scene")).instance()
var _last = {}
var _frames = 0


func _initialize():
	root.add_child(_main)


func _iteration(_delta):
	for robot in _main.robots:
		if robot.doing != _last.get(robot, ""):
			_last[robot] = robot.doing
			print("= ", to_json([_main.robots.find(robot), robot.doing, robot.ore, robot.battery]))
	_frames += 1
	if _frames == 3600:
		print(_main.get_child(0).text)
		quit()
