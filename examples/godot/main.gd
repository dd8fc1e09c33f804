# Five robots, each with a mind that was exported from miner.ebn.
# Open this folder in Godot, or run `godot --path .` in it.
# The script keeps to what Godot 3 and Godot 4 share.
extends Node2D

const Mind = preload("res://miner.gd")

const SPEED = 160.0
const PLACES = {"Dig": Vector2(170, 190), "Sell": Vector2(830, 190), "Recharge": Vector2(500, 450)}
const COLORS = {"Dig": Color("e0a040"), "Sell": Color("60c080"), "Recharge": Color("60a0f0")}

var robots = []
var sold = 0

var _score = Label.new()


class Robot:
	var mind = Mind.new()
	var body = Polygon2D.new()
	var label = Label.new()
	var spot = Vector2()  # where it stands at each place, so that robots do not overlap
	var battery = 100.0
	var ore = 0.0
	var doing = ""


func _ready():
	add_child(_score)
	for number in range(5):
		var robot = Robot.new()
		robot.spot = Vector2(-40, 32 * number - 64)
		robot.battery = 40.0 + 15.0 * number
		robot.body.polygon = [Vector2(-22, -2), Vector2(-4, 7), Vector2(-22, 16)]
		robot.body.position = Vector2(300 + 100 * number, 100 + 50 * number)
		robot.body.add_child(robot.label)
		add_child(robot.body)
		robots.append(robot)


func _physics_process(delta):
	for robot in robots:
		# All three modules use the wheels, so at most one is selected.
		var selected = robot.mind.step(_sense(robot))
		robot.doing = selected[0] if selected else ""
		if robot.doing != "":
			_act(robot, delta)
		robot.body.color = COLORS.get(robot.doing, Color("808080"))
		robot.label.text = "%s, %d ore, %d%%" % [robot.doing, robot.ore, robot.battery]
	_score.text = "Loads sold: %d" % sold


func _draw():
	draw_rect(Rect2(0, 0, 4096, 4096), Color("1c2028"))
	for action in PLACES:
		draw_circle(PLACES[action], 110.0, COLORS[action].darkened(0.7))


func _sense(robot):
	var seconds = robot.body.position.distance_to(PLACES["Sell"]) / SPEED
	return {"Battery": robot.battery, "Ore": floor(robot.ore), "MarketDistance": seconds}


func _act(robot, delta):
	var target = PLACES[robot.doing] + robot.spot
	robot.body.position = robot.body.position.move_toward(target, SPEED * delta)
	robot.battery = max(robot.battery - 3.0 * delta, 0.0)
	if robot.body.position.distance_to(target) > 1.0:
		return
	match robot.doing:
		"Dig":
			robot.ore += delta
		"Recharge":
			robot.battery = min(robot.battery + 30.0 * delta, 100.0)
		"Sell":
			robot.ore -= 3.0
			sold += 1
			robot.mind.report("Sell", true)
