"""From a photo of a printed sheet to its ticks, with a doubt on whatever is unclear.

`layout`, `label`, `reading` and `worker` are light. Only a worker loads the rest, and numpy.
"""
