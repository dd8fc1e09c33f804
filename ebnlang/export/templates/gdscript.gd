# The mind `@name@`, written by `ebn export`. Change the network, and export it again.
#
#     var mind = preload("res://@name@.gd").new()
#
# In each frame:
#
#     var selected = mind.step({@first_input@: 1})
#     if @first_module@ in selected: ...
#
# When a run ends, for learning and cooldowns:
#
#     mind.report(@first_module@, worked)
#
# A call that is refused changes nothing: it sets `error`, pushes that, and gives nothing or false.
# The script keeps to what Godot 3 and Godot 4 share.
class_name @Name@

const INPUTS = [
	@input_names@
]
# These may be given too, and then outrank their sensors.
const SENSED = [
	@sensed_names@
]
const MODULES = [
	@module_names@
]

const _FORMAT = "ebnlang-export"
const _VERSION = @version@
const _LAYOUT = @layout@

# The parts of the state: where each ends, what it holds at first, and what it may hold.
const _ENDS = [@ends@]
const _FRESH = [@fresh@]
const _LOWS = [@lows@]
const _HIGHS = [@highs@]

const _LEAST = [
	@least@
]
const _GREATEST = [
	@greatest@
]

# Why the last call was refused, or "" if it was not.
var error = ""
# If true, a name that is no input is skipped, and is no error.
var ignores_unknown = false

var _state = _filled(@state_size@, 0.0)
var _chosen = _filled(@module_count@, false)
var _absent = _filled(@input_count@, NAN)
var _slots = _numbered(INPUTS + SENSED)
var _numbers = _numbered(MODULES)
@tables@
@work@


func _init():
	reset()


# Forgets everything.
func reset():
	var part = 0
	for place in range(_state.size()):
		if place == _ENDS[part]:
			part += 1
		_state[place] = _FRESH[part]


# One cycle: gives the names of the selected modules. An input that is left out makes nothing true.
# An unknown name, a NAN, or a truth outside 0 to 1 is refused.
func step(inputs = {}):
	if typeof(inputs) != TYPE_DICTIONARY:
		return _refuse("the inputs must be a Dictionary", [])
	var given = _absent.duplicate()
	for name in inputs:
		var slot = _slots[name] if name in _slots else _slots.get(_key(name), -1)
		if slot < 0 and ignores_unknown:
			continue
		if slot < 0:
			return _refuse("the network has no input named %s" % [name], [])
		if not _is_number(inputs[name]):
			return _refuse("%s must be a number, or be left out" % [name], [])
		var value = _float(inputs[name])
		if not (value >= _LEAST[slot] and value <= _GREATEST[slot]):
			var why = "" if is_nan(value) else ": a truth is from 0 to 1"
			return _refuse("%s cannot be %s%s" % [name, inputs[name], why], [])
		if not is_nan(given[slot]):
			return _refuse("%s is given twice" % [name], [])
		given[slot] = value
	error = ""
	_cycle(_state, given, _chosen)
	var selected = []
	for module in range(MODULES.size()):
		if _chosen[module]:
			selected.append(MODULES[module])
	return selected


# The outcome of a run, for learning and cooldowns.
func report(module, worked):
	var number = _numbers[module] if module in _numbers else _numbers.get(_key(module), -1)
	if number < 0:
		return _refuse("the network has no module named %s" % [module], false)
	if typeof(worked) != TYPE_BOOL:
		return _refuse("worked must be true or false", false)
	error = ""
	_report(_state, number, worked)
	return true


# By module, as the last step left it.
func get_activation():
	var found = {}
	for module in range(MODULES.size()):
		found[MODULES[module]] = _activation(_state, module)
	return found


# The whole state. It has null for infinity. `store_var` keeps it exactly, and JSON rounds it.
func snapshot():
	var state = []
	for value in _state:
		state.append(value)
		if value == INF:
			state[-1] = null
	return {"format": _FORMAT, "version": _VERSION, "layout": _LAYOUT, "state": state}


# Returns to a snapshot. One that does not fit is refused.
func restore(saved):
	if _is_later(saved):
		return _refuse("this snapshot is from a later release: upgrade ebnlang, and export again", false)
	if not _is_ours(saved):
		return _refuse("this is not a snapshot of a mind of this network", false)
	var state = []
	var part = 0
	for value in saved["state"]:
		if state.size() == _ENDS[part]:
			part += 1
		state.append(_float(value) if _is_number(value) else (INF if value == null else NAN))
		if not (state[-1] >= _LOWS[part] and state[-1] <= _HIGHS[part]):
			return _refuse("this snapshot is damaged", false)
	error = ""
	_state = state
	return true


# --------------------------------------------------------------------------------------------------


func _is_later(saved):
	if typeof(saved) != TYPE_DICTIONARY or str(saved.get("format")) != _FORMAT:
		return false
	return _is_number(saved.get("version")) and _float(saved["version"]) > _VERSION


func _is_ours(saved):
	if typeof(saved) != TYPE_DICTIONARY or typeof(saved.get("state")) != TYPE_ARRAY:
		return false
	if not (_is_number(saved.get("version")) and _is_number(saved.get("layout"))):
		return false
	var fits = _float(saved["version"]) == _VERSION and _float(saved["layout"]) == _LAYOUT
	return fits and str(saved.get("format")) == _FORMAT and saved["state"].size() == _state.size()


func _refuse(why, result):
	error = why
	push_error(why)
	return result


# Godot 3 and 4 have different names for the type of a float.
func _is_number(value):
	return typeof(value) in [typeof(0.0), TYPE_INT, TYPE_BOOL]


# Godot 3's own `float` rounds a whole number to 32 bits.
func _float(value):
	return 1.0 * (int(value) if typeof(value) == TYPE_BOOL else value)


# Names match in any letter case, and a term with or without its spaces.
func _key(name):
	return str(name).to_lower().replace(" ", "")


func _numbered(names):
	var numbers = {}
	for number in range(names.size()):
		numbers[_key(names[number])] = number
	for number in range(names.size()):
		numbers[names[number]] = number
	return numbers


func _filled(length, value):
	var values = []
	for _place in range(length):
		values.append(value)
	return values


@if as_exponent@
# The number whose exponent is the lowest bits of x.
func _as_exponent(x):
	return pow(2.0, x - @rounder@)


@end as_exponent@
@if exponent_of@
# The logarithm may round across a power of two.
func _exponent_of(x):
	var power = floor(log(x) / log(2.0))
	if pow(2.0, power) > x:
		return power - 1.0
	return power + 1.0 if pow(2.0, power + 1.0) <= x else power


@end exponent_of@
@helpers@
func _cycle(state, inputs, selected):
	@cycle@


@if reports@
func _report(state, module, worked):
	@report@
@end reports@
@if ignores_reports@
func _report(_values, _module, _worked):
	pass
@end ignores_reports@


func _activation(state, module):
	@activation@
