"""The fixed points. Sums of whole numbers do not depend on their order, so the same rows give the same answer."""

# Similarities and votes.
POINT_UNIT = 2.0**30
STRENGTH_UNIT = 2.0**15
# The scores of a user's own items, which need more room above 1.
OWN_UNIT = 2.0**20
# A score and an item's index share this many bits of a key.
KEY_BITS = 61

PARAMETERS = {"point_unit": POINT_UNIT, "strength_unit": STRENGTH_UNIT}
