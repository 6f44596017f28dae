"""Long nardy positions for White to play 2-1, in which Black then always has a choice."""

FEW = "24:14,20:1/24:9,22:1,21:1,20:1,19:1,16:1,2:1"
"""Each whole play is a button."""

MANY = "24:8,23:1,22:1,21:1,17:1,16:1,15:1,9:1/24:7,23:1,22:1,20:2,19:1,18:1,17:1,14:1"
"""Each single step is a button."""
OPEN_RUN = "24:12,22:3/24:15"
"""In Gul bara, any run from here has a choice in every group."""
FORCED_RUN = "24:1,1:14/11:8,10:7"
"""A running 4-4 has no choice, and is played through."""
BLOCKED_RUN = "24:1,1:14/20:3,19:12"
"""A running 4-4 is blocked after three steps, and the opponent has a choice with the fourth."""
