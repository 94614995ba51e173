"""The forecast: many futures of one force, played through the track map at once.

`assumptions` and `record` say how battles go. `billets` and `route` ask the real rule code for every price
and threshold. `simulation` plays `downtime` and `battle` in turn on the arrays of `futures` and `purses`, and
`outlook` sums them up. Import what you need from those modules: most of them load numpy.
"""

FORECAST_TRACKS = 6
