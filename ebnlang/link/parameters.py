"""The numbers and options that govern a cycle. As in network.py, a new one is keyword-only."""

from dataclasses import dataclass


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
}
NAMES = {field: name for name, field in FIELDS.items()}
BY_KEY = {name.lower(): field for name, field in FIELDS.items()}

# The thesis's five, which a mood may set.
MOOD_FIELDS = tuple(FIELDS.values())[:5]

CHOICES = {
    "transfer": ("sigmoid", "anchored", "identity"),
    "logic": ("product", "minimum"),
    "arbitration": ("strongest", "priority", "reactive"),
}


def bounds(field: str) -> tuple[float, float]:
    """The least and the greatest value of a numeric parameter."""
    return (1.0, 50.0) if field == "transfer_gain" else (0.0, 1.0)
