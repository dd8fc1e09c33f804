# See hosts.py. This driver is for Godot 3.
extends SceneTree


func _init():
	var file = File.new()
	file.open("script.txt", File.READ)
	var mind
	var saved
	for line in file.get_as_text().split("\n", false):
		var words = line.split(" ")
		if words[0] == "network":
			mind = load("n%s.gd" % words[1]).new()
		elif words[0] == "step":
			print("= ", _step(mind, words))
		elif words[0] == "report":
			mind.report(mind.MODULES[int(words[1])], words[2] == "1")
		elif words[0] == "save":
			saved = var2bytes(mind.snapshot())
		elif words[0] == "restore":
			mind.restore(bytes2var(saved))
		else:
			mind.reset()
	quit()


func _step(mind, words):
	var buffer = StreamPeerBuffer.new()
	buffer.big_endian = true
	var inputs = {}
	var names = mind.INPUTS + mind.SENSED
	for place in range(names.size()):
		if words[place + 1] != "-":
			buffer.clear()
			for byte in range(8):
				buffer.put_u8(("0x" + words[place + 1].substr(2 * byte, 2)).hex_to_int())
			buffer.seek(0)
			inputs[names[place]] = buffer.get_double()
	var selected = mind.step(inputs)
	if mind.error:
		return "refused"
	var text = ""
	for module in mind.MODULES:
		text += "1" if module in selected else "0"
	for value in mind.get_activation().values():
		buffer.clear()
		buffer.put_double(value)
		text += " " + buffer.data_array.hex_encode()
	return text
