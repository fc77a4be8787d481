"""Many tables on the kernel, at which an agent decides. ``cardrules.gym`` is their public face.

The kernel's own round is played, so no order of play is stated here. What the agent observes is
worked out from the cards that it may see, and from no others.
"""
