"""The editor's units, and how they become the game's."""

SCALE = 1.25  # from a Quake body's world to an Unreal body's
FARTHEST = 65536 * SCALE  # the editors' own limit
ORIGIN_HEIGHT = 24  # editors put an entity's origin this far above the floor
