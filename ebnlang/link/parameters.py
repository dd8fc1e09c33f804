"""The numbers and options that govern a cycle. As in network.py, a new one is keyword-only."""

from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Parameters:
    activation_influence: float = 1.0  # γ
    inhibition_influence: float = 0.9  # δ
    inertia: float = 0.5  # β
    global_threshold: float = 0.6  # θ
    threshold_decay: float = 0.1  # Δ
    transfer: str = "sigmoid"  # T
    transfer_gain: float = 5.0  # κ
    transfer_midpoint: float = 0.55  # μ
    logic: str = "product"
    arbitration: str = "strongest"
    commitment: float = 0.0  # c
    _: KW_ONLY
    spreading: str = "local"
    learning: float = 0.0  # λ

    @property
    def is_planned(self) -> bool:
        return self.spreading == "planned"

    @property
    def reads_costs(self) -> bool:
        return self.is_planned and self.arbitration != "reactive"


# A step's worth is small when its way is long, so no threshold suits. The commitment is half of
# what a unit of cost takes off, so a running step beats an equal one and loses to a cheaper one.
_PLANNED_DEFAULTS: dict[str, Any] = {"global_threshold": 0.0, "commitment": 0.01, "learning": 0.3}


def with_defaults(**given: Any) -> Parameters:
    """Those that are not given get the defaults that suit the spreading."""
    return Parameters(**(_PLANNED_DEFAULTS if given.get("spreading") == "planned" else {}) | given)


# Each parameter's name in a source file, and its field above.
FIELDS = {
    "ActivationInfluence": "activation_influence",
    "InhibitionInfluence": "inhibition_influence",
    "Inertia": "inertia",
    "GlobalThreshold": "global_threshold",
    "ThresholdDecay": "threshold_decay",
    "Transfer": "transfer",
    "TransferGain": "transfer_gain",
    "TransferMidpoint": "transfer_midpoint",
    "Logic": "logic",
    "Arbitration": "arbitration",
    "Commitment": "commitment",
    "Spreading": "spreading",
    "Learning": "learning",
}
NAMES = {field: name for name, field in FIELDS.items()}
BY_KEY = {name.lower(): field for name, field in FIELDS.items()}

# The thesis's five, which a mood may set.
MOOD_FIELDS = tuple(FIELDS.values())[:5]

# Those that only `Spreading local` reads.
LOCAL_FIELDS = ("inertia", "transfer", "transfer_gain", "transfer_midpoint")
# The first version of the JSON form that has each, where that is not 1.
SINCE = {"spreading": 2, "learning": 2}

CHOICES = {
    "transfer": ("sigmoid", "anchored", "identity"),
    "logic": ("product", "minimum"),
    "arbitration": ("strongest", "priority", "reactive"),
    "spreading": ("local", "planned"),
}


def stored(parameters: Parameters) -> dict[str, float | str]:
    """By name. A later one is left out at its default, so that an old network keeps its form."""
    defaults = Parameters()
    return {
        name: value
        for name, field in FIELDS.items()
        if (value := getattr(parameters, field)) != getattr(defaults, field) or field not in SINCE
    }


def bounds(field: str) -> tuple[float, float]:
    """The least and the greatest value of a numeric parameter."""
    return (1.0, 50.0) if field == "transfer_gain" else (0.0, 1.0)
