"""Gives each edition's templates the module that does their sums."""

from warchest.systems.chaos.editions import Job
from warchest.web.panels import contracts, points
from warchest.web.templating import TEMPLATES
from warchest.web.visit import EDITION_FOLDERS

TEMPLATES.globals |= {
    "contracts": contracts,
    "points": points,
    "Job": Job,
    "EDITION_FOLDERS": EDITION_FOLDERS,
}
