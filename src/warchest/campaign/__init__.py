"""The library's face: `Campaign`, and the functions beside it. The work is done by the gate and workflows."""

from warchest.campaign.campaign import Campaign
from warchest.gate import SYSTEMS
from warchest.gate.log import LogEntry
from warchest.gate.orders import Order, Outcome

__all__ = ["SYSTEMS", "Campaign", "LogEntry", "Order", "Outcome"]
