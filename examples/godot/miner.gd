# The mind `miner`, written by `ebn export`. Change the network, and export it again.
#
#     var mind = preload("res://miner.gd").new()
#
# In each frame:
#
#     var selected = mind.step({"Battery": 1})
#     if "Dig" in selected: ...
#
# When a run ends, for learning and cooldowns:
#
#     mind.report("Dig", worked)
#
# A call that is refused changes nothing: it sets `error`, pushes that, and gives nothing or false.
# The script keeps to what Godot 3 and Godot 4 share.
class_name MinerMind

const INPUTS = [
	"Battery", "Paid", "Ore", "MarketDistance",
]
# These may be given too, and then outrank their sensors.
const SENSED = [
	"Drained",
]
const MODULES = [
	"Dig", "Sell", "Recharge",
]

const _FORMAT = "ebnlang-export"
const _VERSION = 1
const _LAYOUT = 345504337

# The parts of the state: where each ends, what it holds at first, and what it may hold.
const _ENDS = [1, 4, 5, 8, 11, 14, 17, 19, 21, 24]
const _FRESH = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, INF, 0.0, 0.0]
const _LOWS = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -INF]
const _HIGHS = [2147483647, 1.0, 1.0, 1.0, 2147483647, INF, 2147483647, INF, 1.0, INF]

const _LEAST = [
	-INF, 0.0, -INF, -INF, 0.0,
]
const _GREATEST = [
	INF, 1.0, INF, INF, 1.0,
]

# Why the last call was refused, or "" if it was not.
var error = ""
# If true, a name that is no input is skipped, and is no error.
var ignores_unknown = false

var _state = _filled(24, 0.0)
var _chosen = _filled(3, false)
var _absent = _filled(5, NAN)
var _slots = _numbered(INPUTS + SENSED)
var _numbers = _numbered(MODULES)
const MODULES_FIRST_GOAL_LINK = [
	0, 0, 1,
]
const MODULES_END_GOAL_LINK = [
	0, 1, 2,
]
const GOAL_LINKS_GOAL = [
	0, 1,
]
const AIMS_WATCHED = [
	0, 1,
]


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


# The number whose exponent is the lowest bits of x.
func _as_exponent(x):
	return pow(2.0, x - (6755399441056767*pow(2.0,0)))


# The logarithm may round across a power of two.
func _exponent_of(x):
	var power = floor(log(x) / log(2.0))
	if pow(2.0, power) > x:
		return power - 1.0
	return power + 1.0 if pow(2.0, power + 1.0) <= x else power


func _chance_at(x):
	var near_1 = x if x < 600.0 else 600.0
	var y_1 = 0.0 - near_1
	var rounded_1 = y_1 * (6497320848556798*pow(2.0,-52)) + (6755399441056767*pow(2.0,0))
	var rest_1 = (rounded_1 - (6755399441056767*pow(2.0,0))) * (-6243314768165359*pow(2.0,-53)) + y_1
	var square_1 = rest_1 * rest_1
	var even_1 = (square_1 * 30.0 + 3360.0) * square_1 + 30240.0
	var odd_1 = ((square_1 + 420.0) * square_1 + 15120.0) * rest_1
	var beyond_1 = 1.0 + ((x if x < (7105427357601002*pow(2.0,47)) else (7105427357601002*pow(2.0,47))) - near_1)
	var t_1 = (even_1 - odd_1) * beyond_1
	var t_2 = _as_exponent(rounded_1) * (even_1 + odd_1) / t_1 if t_1 != 0.0 else _as_exponent(rounded_1) * (even_1 + odd_1) * INF
	var t_3 = t_2 if (INF > x) else 0.0
	return t_3


func _distance_of(x):
	var k_1 = _exponent_of(x * (6369051672525773*pow(2.0,-52)))
	var rest_1 = x * _as_exponent((6755399441056767*pow(2.0,0)) - k_1)
	var t_1 = rest_1 + 1.0
	var s_1 = (rest_1 - 1.0) / t_1 if t_1 != 0.0 else (rest_1 - 1.0) * INF
	var square_1 = s_1 * s_1
	var series_1 = ((7585009898729256*pow(2.0,-56)) * square_1 + (8477364004462110*pow(2.0,-56))) * square_1 + (4803839602528529*pow(2.0,-55))
	var series_2 = (series_1 * square_1 + (5542891849071380*pow(2.0,-55))) * square_1 + (6550690367084358*pow(2.0,-55))
	var series_3 = (series_2 * square_1 + (8006399337547548*pow(2.0,-55))) * square_1 + (5146971002709138*pow(2.0,-54))
	var series_4 = (series_3 * square_1 + 0.4) * square_1 + (6004799503160661*pow(2.0,-53))
	var t_2 = s_1 * (series_4 * square_1 + 2.0)
	var t_3 = 0.0 - (k_1 * (6243314768165359*pow(2.0,-53)) + t_2)
	var t_4 = (t_3 if t_3 > 0.0 else 0.0) if (x > (6032057205060441*pow(2.0,-1049))) else INF
	return t_4


func _cycle(state, inputs, selected):
	var trying_1 = 0.0
	var trying_2 = 0.0
	var weariness_1 = 0.0
	var effort_1 = 0.0
	var weariness_2 = 0.0
	var weariness_3 = 0.0
	var rest_Dig_1 = 0.0
	var rest_Sell_1 = 0.0
	var rest_Recharge_1 = 0.0
	var most_gain_1 = 0.0
	var all_gain_1 = 0.0
	var most_gain_2 = 0.0
	var all_gain_2 = 0.0
	var most_gain_3 = 0.0
	var all_gain_3 = 0.0
	var goal_1 = 0.0
	var goal_2 = 0.0
	var goal_3 = 0.0
	var pull_1 = 0.0
	var pull_2 = 0.0
	var delay_1 = 0.0
	var pull_3 = 0.0
	var left_1 = 0.0
	var winner_1 = 0.0
	var bid_1 = 0.0
	var bid_2 = 0.0
	var bid_3 = 0.0
	var weariness_4 = 0.0
	var given_1 = inputs[0]
	var given_2 = inputs[1]
	var given_3 = inputs[2]
	var given_4 = inputs[3]
	var given_5 = inputs[4]

	# Truths, moods, and the importance of each goal.
	var truth_Paid_1 = given_2 if (given_2 >= 0.0) else 0.0
	var holds_1 = 1.0 if (given_3 > 3.0) else 0.0
	var truth_Ore_at_least_3_1 = 1.0 if (given_3 == 3.0) else holds_1
	var value_1 = (-1.0) * given_1
	var truth_1 = 0.0 if (-100.0 >= value_1) else state[4]
	var truth_2 = 1.0 if (value_1 >= -25.0) else truth_1
	state[4] = truth_2
	var truth_Drained_1 = given_5 if (given_5 >= 0.0) else truth_2
	var truth_Not_Drained_1 = 1.0 - truth_Drained_1

	# Supplies and thresholds.
	left_1 = 1.0
	var t_1 = state[0] + 1.0
	state[0] = t_1 if t_1 < 2147483647.0 else 2147483647.0
	var trust_1 = state[5]
	var trust_2 = state[6]
	var trust_3 = state[7]

	# What wasted runs add to each cost.
	trying_1 = 0.0
	trying_2 = 0.0
	var held_Dig_1 = state[1]
	var weariness_5 = state[11]
	weariness_1 = weariness_5
	if (held_Dig_1 > 0.0):
		var fresh_1 = 0.0 if (weariness_5 > 0.0) else held_Dig_1 * state[14]
		trying_1 = 2.0 if (fresh_1 == 1.0) else 0.0
		trying_2 = 2.0 if (fresh_1 == 2.0) else 0.0
	var held_Sell_1 = state[2]
	var weariness_6 = state[12]
	weariness_2 = weariness_6
	if (held_Sell_1 > 0.0):
		var fresh_2 = 0.0 if (weariness_6 > 0.0) else held_Sell_1 * state[15]
		trying_1 = 2.0 if (fresh_2 == 1.0) else trying_1
		trying_2 = 2.0 if (fresh_2 == 2.0) else trying_2
	var held_Recharge_1 = state[3]
	var weariness_7 = state[13]
	weariness_3 = weariness_7
	if (held_Recharge_1 > 0.0):
		var fresh_3 = 0.0 if (weariness_7 > 0.0) else held_Recharge_1 * state[16]
		trying_1 = 2.0 if (fresh_3 == 1.0) else trying_1
		trying_2 = 2.0 if (fresh_3 == 2.0) else trying_2
	if (weariness_5 > 0.0):
		var pursued_1 = state[14]
		var t_2 = weariness_5 - 6.0
		var deep_1 = t_2 if t_2 > 0.0 else 0.0
		var t_3 = deep_1 * trying_1 if (pursued_1 == 1.0) else 0.0
		var t_4 = deep_1 * trying_2 if (pursued_1 == 2.0) else 0.0
		var weariness_8 = weariness_5 + t_3 + t_4
		weariness_1 = 0.0 if (truth_Ore_at_least_3_1 > 0.5) else weariness_8
	if (weariness_6 > 0.0):
		var pursued_2 = state[15]
		var t_5 = weariness_6 - 6.0
		var deep_2 = t_5 if t_5 > 0.0 else 0.0
		var t_6 = deep_2 * trying_1 if (pursued_2 == 1.0) else 0.0
		var t_7 = deep_2 * trying_2 if (pursued_2 == 2.0) else 0.0
		var weariness_9 = weariness_6 + t_6 + t_7
		weariness_2 = 0.0 if ((truth_Paid_1 if truth_Paid_1 < 1.0 else 1.0) > 0.5) else weariness_9
	if (weariness_7 > 0.0):
		var pursued_3 = state[16]
		var t_8 = weariness_7 - 6.0
		var deep_3 = t_8 if t_8 > 0.0 else 0.0
		var t_9 = deep_3 * trying_1 if (pursued_3 == 1.0) else 0.0
		var t_10 = deep_3 * trying_2 if (pursued_3 == 2.0) else 0.0
		var weariness_10 = weariness_7 + t_9 + t_10
		weariness_3 = 0.0 if ((truth_Not_Drained_1 if truth_Not_Drained_1 < 1.0 else 1.0) > 0.5) else weariness_10

	# What each literal and each step costs by itself.
	var t_11 = 2.0 - 2.0 * truth_Ore_at_least_3_1
	var short_1 = t_11 * t_11
	var t_12 = truth_Ore_at_least_3_1 > 0.5
	var t_13 = 1.0 - 0.5 * short_1 * short_1
	var choice_1 = t_13 if t_12 else truth_Ore_at_least_3_1
	var gap_Ore_at_least_3_1 = _distance_of(choice_1) if (choice_1 > (4835703278458517*pow(2.0,-82))) else INF
	var square_1 = truth_Ore_at_least_3_1 * truth_Ore_at_least_3_1
	var t_14 = square_1 * square_1
	var eighth_1 = t_14 * t_14
	var t_15 = 1.0 - eighth_1
	var fade_1 = (eighth_1 / t_15 if t_15 != 0.0 else eighth_1 * INF) if (0.999999999 > truth_Ore_at_least_3_1) else INF
	var effort_2 = (2.0 + weariness_1) * (5823033929411575*pow(2.0,-58))
	effort_1 = effort_2
	var t_16 = (1.0 > trust_1)
	if t_16:
		effort_1 = effort_2 + _distance_of(trust_1)
	var effort_3 = effort_1
	var cost_1 = (given_4 if given_4 > 0.0 else 0.0) if (given_4 >= -INF) else 1.0
	var effort_4 = (cost_1 + weariness_2) * (5823033929411575*pow(2.0,-58))
	effort_1 = effort_4
	var t_17 = (1.0 > trust_2)
	if t_17:
		effort_1 = effort_4 + _distance_of(trust_2)
	var rest_Sell_2 = effort_1
	var effort_5 = (1.0 + weariness_3) * (5823033929411575*pow(2.0,-58))
	effort_1 = effort_5
	var t_18 = (1.0 > trust_3)
	if t_18:
		effort_1 = effort_5 + _distance_of(trust_3)
	var effort_6 = effort_1
	var runs_1 = floor(3.0 - given_3 + (-4835703278458517*pow(2.0,-82))) + 1.0
	var t_19 = runs_1 if runs_1 > 1.0 else 1.0
	var runs_2 = t_19 if t_19 < 1000000000000.0 else 1000000000000.0
	var further_1 = (runs_2 - 1.0) * effort_3
	var miss_1 = further_1 if (runs_2 > 1.0) else 0.0
	var t_20 = (-3.0 - (-1.0) * given_3) / 3.0 + (4835703278458517*pow(2.0,-82))
	var runs_3 = floor(t_20) + 1.0
	var t_21 = runs_3 if runs_3 > 1.0 else 1.0
	var t_22 = floor((100.0 - given_1) / 25.0 + (-4835703278458517*pow(2.0,-82)))
	var runs_4 = t_22 + 1.0
	var t_23 = runs_4 if runs_4 > 1.0 else 1.0
	var runs_5 = t_23 if t_23 < 1000000000000.0 else 1000000000000.0
	var further_2 = (runs_5 - 1.0) * effort_1
	var miss_2 = further_2 if (runs_5 > 1.0) else 0.0

	# The best way from what is true to each literal.
	var made_1 = effort_3 + miss_1
	var gap_Ore_at_least_3_2 = made_1 if made_1 < gap_Ore_at_least_3_1 else gap_Ore_at_least_3_1
	var through_1 = rest_Sell_2 + gap_Ore_at_least_3_2
	var made_2 = effort_1 + miss_2
	var made_3 = through_1 if through_1 < INF else INF

	# The best way from each module to one goal.
	var t_24 = INF + miss_2
	var rest_Recharge_2 = effort_1 + (t_24 if t_24 < INF else INF)
	rest_Recharge_1 = rest_Recharge_2
	rest_Sell_1 = rest_Sell_2
	var offer_1 = rest_Sell_2 + fade_1
	var want_Ore_at_least_3_1 = offer_1 if offer_1 < INF else INF
	var t_25 = want_Ore_at_least_3_1 + miss_1
	var rest_Dig_2 = effort_3 + (t_25 if t_25 < INF else INF)
	rest_Dig_1 = rest_Dig_2
	var Dig_for_Paid_1 = 0.5 * _chance_at(rest_Dig_2)
	var Sell_for_Paid_1 = 0.5 * _chance_at(rest_Sell_2)
	var Recharge_for_Paid_1 = 0.5 * _chance_at(rest_Recharge_2)
	var most_gain_4 = Dig_for_Paid_1 if (Dig_for_Paid_1 > 0.0) else 0.0
	most_gain_1 = most_gain_4
	goal_1 = 0.0
	all_gain_1 = Dig_for_Paid_1
	var t_26 = (6243314768165359*pow(2.0,-53)) + rest_Dig_2
	var pull_4 = t_26 if t_26 < INF else INF
	pull_2 = pull_4
	var most_gain_5 = Sell_for_Paid_1 if (Sell_for_Paid_1 > 0.0) else 0.0
	most_gain_2 = most_gain_5
	goal_2 = 0.0
	all_gain_2 = Sell_for_Paid_1
	var t_27 = (6243314768165359*pow(2.0,-53)) + rest_Sell_2
	var pull_5 = t_27 if t_27 < INF else INF
	pull_1 = pull_5
	var most_gain_6 = Recharge_for_Paid_1 if (Recharge_for_Paid_1 > 0.0) else 0.0
	most_gain_3 = most_gain_6
	goal_3 = 0.0
	all_gain_3 = Recharge_for_Paid_1
	var t_28 = (6243314768165359*pow(2.0,-53)) + rest_Recharge_2
	var pull_6 = t_28 if t_28 < INF else INF
	pull_3 = pull_6
	var t_29 = truth_Drained_1 > 0.0
	var t_30 = t_29
	if t_30:
		# The best way from each module to one goal.
		var rest_Recharge_3 = effort_6 + (miss_2 if miss_2 < INF else INF)
		rest_Recharge_1 = rest_Recharge_3
		var rest_Sell_3 = rest_Sell_2 + INF
		rest_Sell_1 = rest_Sell_3
		var offer_2 = rest_Sell_3 + fade_1
		var want_Ore_at_least_3_2 = offer_2 if offer_2 < INF else INF
		var t_31 = want_Ore_at_least_3_2 + miss_1
		var rest_Dig_3 = effort_3 + (t_31 if t_31 < INF else INF)
		rest_Dig_1 = rest_Dig_3
	var rest_Dig_4 = rest_Dig_1
	var Dig_for_Not_Drained_1 = truth_Drained_1 * _chance_at(rest_Dig_1)
	var rest_Sell_4 = rest_Sell_1
	var Sell_for_Not_Drained_1 = truth_Drained_1 * _chance_at(rest_Sell_1)
	var rest_Recharge_4 = rest_Recharge_1
	var Recharge_for_Not_Drained_1 = truth_Drained_1 * _chance_at(rest_Recharge_1)
	if t_30:
		var start_1 = _distance_of(truth_Drained_1)
		var gain_1 = Dig_for_Not_Drained_1 if Dig_for_Not_Drained_1 > 0.0 else 0.0
		var best_1 = gain_1 > most_gain_4 * 1.000000001
		most_gain_1 = gain_1 if best_1 else most_gain_4
		goal_1 = 1.0 if best_1 else 0.0
		all_gain_1 = Dig_for_Paid_1 + gain_1
		var t_32 = start_1 + rest_Dig_4
		pull_2 = t_32 if t_32 < pull_4 else pull_4
		var gain_2 = Sell_for_Not_Drained_1 if Sell_for_Not_Drained_1 > 0.0 else 0.0
		var best_2 = gain_2 > most_gain_5 * 1.000000001
		most_gain_2 = gain_2 if best_2 else most_gain_5
		goal_2 = 1.0 if best_2 else 0.0
		all_gain_2 = Sell_for_Paid_1 + gain_2
		var t_33 = start_1 + rest_Sell_4
		pull_1 = t_33 if t_33 < pull_5 else pull_5
		var gain_3 = Recharge_for_Not_Drained_1 if Recharge_for_Not_Drained_1 > 0.0 else 0.0
		var best_3 = gain_3 > most_gain_6 * 1.000000001
		most_gain_3 = gain_3 if best_3 else most_gain_6
		goal_3 = 1.0 if best_3 else 0.0
		all_gain_3 = Recharge_for_Paid_1 + gain_3
		var t_34 = start_1 + rest_Recharge_4
		pull_3 = t_34 if t_34 < pull_6 else pull_6

	# Activation: the strongest goal in full, and a little of the others.
	var t_35 = 0.01 * most_gain_1 / all_gain_1 if all_gain_1 != 0.0 else 0.01 * most_gain_1 * INF
	var total_Dig_1 = most_gain_1 + (t_35 if t_35 > 0.0 else 0.0) * (all_gain_1 - most_gain_1)
	var t_36 = 0.01 * most_gain_2 / all_gain_2 if all_gain_2 != 0.0 else 0.01 * most_gain_2 * INF
	var total_Sell_1 = most_gain_2 + (t_36 if t_36 > 0.0 else 0.0) * (all_gain_2 - most_gain_2)
	var t_37 = 0.01 * most_gain_3 / all_gain_3 if all_gain_3 != 0.0 else 0.01 * most_gain_3 * INF
	var total_Recharge_1 = most_gain_3 + (t_37 if t_37 > 0.0 else 0.0) * (all_gain_3 - most_gain_3)
	var goal_4 = goal_1
	var goal_5 = goal_2
	var goal_6 = goal_3

	# Which step of a way goes first.
	var length_1 = pull_1 + gap_Ore_at_least_3_2
	var t_38 = (5823033929411575*pow(2.0,-56)) + gap_Ore_at_least_3_2
	var own_1 = 0.1 * ((7529027211256791*pow(2.0,-64)) / t_38 if t_38 != 0.0 else (7529027211256791*pow(2.0,-64)) * INF) - length_1
	var top_1 = own_1 if own_1 > -INF else -INF
	var t_39 = (-INF if (own_1 >= top_1) else top_1) + length_1
	var delay_2 = t_39 if t_39 > 0.0 else 0.0
	var t_40 = 0.0 if (INF > (made_1 if made_1 < INF else INF)) else (7278792411764469*pow(2.0,-55))
	var t_41 = (5823033929411575*pow(2.0,-60)) + t_40
	var likelihood_1 = 0.0 if ((t_21 if t_21 < 1000000000000.0 else 1000000000000.0) > 1.0) else truth_Ore_at_least_3_1
	var effort_7 = rest_Sell_2 * 1.0001 + (delay_2 if delay_2 < t_41 else t_41) * likelihood_1
	var t_42 = _distance_of(truth_Drained_1) + miss_2
	var rest_1 = effort_7 + (6243314768165359*pow(2.0,-53))
	var offer_3 = rest_1 + fade_1
	var t_43 = (offer_3 if offer_3 < INF else INF) + miss_1

	# Who passes its threshold, and what it bids.
	var delay_3 = effort_3 * 1.0001 + (t_43 if t_43 < INF else INF) - pull_2
	var delay_4 = (delay_3 if delay_3 > 0.0 else 0.0) + (4658427143529260*pow(2.0,-62)) * weariness_1
	delay_1 = delay_4
	if t_16:
		delay_1 = delay_4 + 0.005 * _distance_of(trust_1)
	var t_44 = 1.0 + 0.01 * held_Dig_1
	var bid_4 = total_Dig_1 * _chance_at(delay_1 if delay_1 < (4549245257352793*pow(2.0,-51)) else (4549245257352793*pow(2.0,-51))) * t_44
	bid_1 = (bid_4 if bid_4 > (6032057205060441*pow(2.0,-1049)) else (6032057205060441*pow(2.0,-1049))) if (total_Dig_1 > 0.0) else -1.0
	state[1] = 0.0
	var delay_5 = rest_1 - pull_1
	var delay_6 = (delay_5 if delay_5 > 0.0 else 0.0) + (4658427143529260*pow(2.0,-62)) * weariness_2
	delay_1 = delay_6
	if t_17:
		delay_1 = delay_6 + 0.005 * _distance_of(trust_2)
	var value_2 = total_Sell_1 * truth_Ore_at_least_3_1 if (truth_Ore_at_least_3_1 > (4835703278458517*pow(2.0,-82))) else 0.0
	var t_45 = _chance_at((delay_1 if delay_1 < (4549245257352793*pow(2.0,-51)) else (4549245257352793*pow(2.0,-51))) + (gap_Ore_at_least_3_2 if t_12 else gap_Ore_at_least_3_1))
	var bid_5 = total_Sell_1 * t_45 * (1.0 + 0.01 * held_Sell_1)
	bid_2 = (bid_5 if bid_5 > (6032057205060441*pow(2.0,-1049)) else (6032057205060441*pow(2.0,-1049))) if (value_2 > 0.0) else -1.0
	state[2] = 0.0
	var delay_7 = effort_1 * 1.0001 + (t_42 if t_42 < INF else INF) - pull_3
	var delay_8 = (delay_7 if delay_7 > 0.0 else 0.0) + (4658427143529260*pow(2.0,-62)) * weariness_3
	delay_1 = delay_8
	if t_18:
		delay_1 = delay_8 + 0.005 * _distance_of(trust_3)
	var t_46 = 1.0 + 0.01 * held_Recharge_1
	var bid_6 = total_Recharge_1 * _chance_at(delay_1 if delay_1 < (4549245257352793*pow(2.0,-51)) else (4549245257352793*pow(2.0,-51))) * t_46
	bid_3 = (bid_6 if bid_6 > (6032057205060441*pow(2.0,-1049)) else (6032057205060441*pow(2.0,-1049))) if (total_Recharge_1 > 0.0) else -1.0
	state[3] = 0.0

	# Whether each goal has come nearer.
	var peak_1 = state[19]
	var pressure_1 = 0.5 * (1.0 - 0.75 * truth_Paid_1)
	var relieved_1 = 0.5 * peak_1 > pressure_1
	state[19] = pressure_1 if relieved_1 else (pressure_1 if pressure_1 > peak_1 else peak_1)
	var nearest_1 = state[17]
	var t_47 = 1.0 if (nearest_1 > made_3 + (5823033929411575*pow(2.0,-60))) else 0.0
	var t_48 = (1.0 if relieved_1 else t_47) > 0.0
	state[17] = made_3 if t_48 else nearest_1
	if t_48:
		var forgiven_1 = 1.0 if t_48 else -1.0
		var pursued_4 = state[14]
		var t_49 = pursued_4 == forgiven_1
		state[11] = 0.0 if t_49 else weariness_5
		state[14] = 0.0 if t_49 else pursued_4
		var pursued_5 = state[15]
		var t_50 = pursued_5 == forgiven_1
		state[12] = 0.0 if t_50 else weariness_6
		state[15] = 0.0 if t_50 else pursued_5
		var pursued_6 = state[16]
		var t_51 = pursued_6 == forgiven_1
		state[13] = 0.0 if t_51 else weariness_7
		state[16] = 0.0 if t_51 else pursued_6
	var peak_2 = state[20]
	var pressure_2 = truth_Drained_1 * (1.0 - 0.75 * truth_Not_Drained_1)
	var relieved_2 = 0.5 * peak_2 > pressure_2
	state[20] = pressure_2 if relieved_2 else (pressure_2 if pressure_2 > peak_2 else peak_2)
	var distance_1 = (made_2 if made_2 < INF else INF) if t_29 else INF
	var nearest_2 = state[18]
	var t_52 = 1.0 if (nearest_2 > distance_1 + (5823033929411575*pow(2.0,-60))) else 0.0
	var t_53 = (1.0 if relieved_2 else t_52) > 0.0
	state[18] = distance_1 if t_53 else nearest_2
	if t_53:
		var forgiven_2 = 2.0 if t_53 else -1.0
		var pursued_7 = state[14]
		var t_54 = pursued_7 == forgiven_2
		state[11] = 0.0 if t_54 else state[11]
		state[14] = 0.0 if t_54 else pursued_7
		var pursued_8 = state[15]
		var t_55 = pursued_8 == forgiven_2
		state[12] = 0.0 if t_55 else state[12]
		state[15] = 0.0 if t_55 else pursued_8
		var pursued_9 = state[16]
		var t_56 = pursued_9 == forgiven_2
		state[13] = 0.0 if t_56 else state[13]
		state[16] = 0.0 if t_56 else pursued_9

	# The highest bid takes its resources, and then the next.
	winner_1 = -1.0
	for rounds_1 in range(0, 4):
		var ceiling_1 = INF if (left_1 >= 0.999999999) else -1.0
		var bid_7 = -2.0 if (winner_1 == 0.0) else (bid_1 if bid_1 < ceiling_1 else ceiling_1)
		bid_1 = bid_7
		var best_4 = -1.0 if -1.0 > bid_7 else bid_7
		var bid_8 = -2.0 if (winner_1 == 1.0) else (bid_2 if bid_2 < ceiling_1 else ceiling_1)
		bid_2 = bid_8
		var best_5 = best_4 if best_4 > bid_8 else bid_8
		var bid_9 = -2.0 if (winner_1 == 2.0) else (bid_3 if bid_3 < ceiling_1 else ceiling_1)
		bid_3 = bid_9
		var best_6 = best_5 if best_5 > bid_9 else bid_9
		if (rounds_1 == 3) or (not (best_6 > 0.0)):
			break
		var choice_2 = best_6 * 0.999999999
		var tying_1 = choice_2 if choice_2 > 0.0 else 0.0
		var ties_1 = bid_9 >= tying_1
		var ties_2 = bid_8 >= tying_1
		var winner_2 = 1.0 if ties_2 else (2.0 if ties_1 else -1.0)
		var claim_1 = 0.0 if ties_2 else (0.0 if ties_1 else -1.0)
		var ties_3 = bid_7 >= tying_1
		winner_1 = 0.0 if ties_3 else winner_2
		var won_1 = (0.0 if ties_3 else claim_1) == 0.0
		left_1 = left_1 - (1.0 if won_1 else 0.0)
		state[0] = 0.0 if won_1 else state[0]
	var held_Dig_2 = 1.0 if (bid_1 == -2.0) else 0.0
	state[1] = held_Dig_2
	var held_Sell_2 = 1.0 if (bid_2 == -2.0) else 0.0
	state[2] = held_Sell_2
	var held_Recharge_2 = 1.0 if (bid_3 == -2.0) else 0.0
	state[3] = held_Recharge_2

	# The runs that have begun and ended.
	var change_1 = held_Dig_2 - held_Dig_1
	var pursued_10 = state[14]
	var weariness_11 = state[11] * 0.999
	var weariness_12 = weariness_11 if (weariness_11 > 0.001) else 0.0
	weariness_4 = weariness_12
	if (abs(change_1) > 0.0):
		var charge_1 = (3.0 if (pursued_10 > 0.0) else 0.0) if t_12 else 0.0
		weariness_4 = weariness_12 + (charge_1 if (0.0 > change_1) else 0.0)
		state[14] = goal_4 + 1.0 if (change_1 > 0.0) else pursued_10
	state[11] = weariness_4
	var change_2 = held_Sell_2 - held_Sell_1
	var pursued_11 = state[15]
	var weariness_13 = state[12] * 0.999
	var weariness_14 = weariness_13 if (weariness_13 > 0.001) else 0.0
	weariness_4 = weariness_14
	if (abs(change_2) > 0.0):
		var t_57 = 2.0 if (pursued_11 > 0.0) else 0.0
		var charge_2 = t_57 if ((truth_Paid_1 if truth_Paid_1 < 1.0 else 1.0) > 0.5) else 0.0
		weariness_4 = weariness_14 + (charge_2 if (0.0 > change_2) else 0.0)
		state[15] = goal_5 + 1.0 if (change_2 > 0.0) else pursued_11
	state[12] = weariness_4
	var change_3 = held_Recharge_2 - held_Recharge_1
	var pursued_12 = state[16]
	var weariness_15 = state[13] * 0.999
	var weariness_16 = weariness_15 if (weariness_15 > 0.001) else 0.0
	weariness_4 = weariness_16
	if (abs(change_3) > 0.0):
		var t_58 = 2.5 if (pursued_12 > 0.0) else 0.0
		var charge_3 = t_58 if ((truth_Not_Drained_1 if truth_Not_Drained_1 < 1.0 else 1.0) > 0.5) else 0.0
		weariness_4 = weariness_16 + (charge_3 if (0.0 > change_3) else 0.0)
		state[16] = goal_6 + 1.0 if (change_3 > 0.0) else pursued_12
	state[13] = weariness_4

	# Trust comes back.
	var failing_1 = state[8]
	var t_59 = failing_1 > 0.0
	if t_16 or t_59:
		var t_60 = 600.0 + failing_1
		var risen_1 = trust_1 + ((1.0 - trust_1) * 4.0 / t_60 if t_60 != 0.0 else (1.0 - trust_1) * 4.0 * INF)
		var trust_4 = trust_1 if (held_Dig_2 > 0.0) else risen_1
		var t_61 = failing_1 + 1.0
		var t_62 = trust_4 > 0.999
		state[5] = 1.0 if t_62 else trust_4
		var failing_2 = 0.0 if t_62 else ((t_61 if t_61 < 2147483647.0 else 2147483647.0) if t_59 else 0.0)
		state[8] = failing_2
	var failing_3 = state[9]
	var t_63 = failing_3 > 0.0
	if t_17 or t_63:
		var t_64 = 600.0 + failing_3
		var risen_2 = trust_2 + ((1.0 - trust_2) * 4.0 / t_64 if t_64 != 0.0 else (1.0 - trust_2) * 4.0 * INF)
		var trust_5 = trust_2 if (held_Sell_2 > 0.0) else risen_2
		var t_65 = failing_3 + 1.0
		var t_66 = trust_5 > 0.999
		state[6] = 1.0 if t_66 else trust_5
		var failing_4 = 0.0 if t_66 else ((t_65 if t_65 < 2147483647.0 else 2147483647.0) if t_63 else 0.0)
		state[9] = failing_4
	var failing_5 = state[10]
	var t_67 = failing_5 > 0.0
	if t_18 or t_67:
		var t_68 = 600.0 + failing_5
		var risen_3 = trust_3 + ((1.0 - trust_3) * 4.0 / t_68 if t_68 != 0.0 else (1.0 - trust_3) * 4.0 * INF)
		var trust_6 = trust_3 if (held_Recharge_2 > 0.0) else risen_3
		var t_69 = failing_5 + 1.0
		var t_70 = trust_6 > 0.999
		state[7] = 1.0 if t_70 else trust_6
		var failing_6 = 0.0 if t_70 else ((t_69 if t_69 < 2147483647.0 else 2147483647.0) if t_67 else 0.0)
		state[10] = failing_6
	selected[0] = held_Dig_2 > 0.0
	state[21] = total_Dig_1
	selected[1] = held_Sell_2 > 0.0
	state[22] = total_Sell_1
	selected[2] = held_Recharge_2 > 0.0
	state[23] = total_Recharge_1


func _report(state, module, worked):
	var choice_1 = 0.0
	var t_1 = 5 + module
	var trust_1 = state[t_1]
	var t_2 = 0.3 * ((1.0 if worked else 0.0) - trust_1)
	var trust_2 = trust_1 + t_2
	if trust_2 > (4951760157141521*pow(2.0,-92)):
		choice_1 = trust_2
	else:
		choice_1 = (4951760157141521*pow(2.0,-92))
	state[t_1] = choice_1
	if worked:
		state[8 + module] = 0.0
	else:
		var t_3 = 8 + module
		var t_4 = 1.0 if (state[t_3] == 0.0) else 0.0
		state[t_3] = state[t_3] + t_4
		state[1 + module] = 0.0
	if worked:
		var t_5 = MODULES_FIRST_GOAL_LINK[module]
		var t_6 = MODULES_END_GOAL_LINK[module]
		for number_1 in range(t_5, t_6):
			var t_7 = GOAL_LINKS_GOAL[number_1]
			if not (AIMS_WATCHED[t_7] != 0):
				state[17 + t_7] = INF


func _activation(state, module):
	var t_1 = state[21 + module]
	return t_1
