"""The library's face, and the one gate for who may see and do what."""

from warchest.campaign.campaign import SYSTEMS, Campaign
from warchest.campaign.log import LogEntry
from warchest.campaign.orders import Order, Outcome
from warchest.campaign.retcons.request import Retcon

__all__ = ["SYSTEMS", "Campaign", "LogEntry", "Order", "Outcome", "Retcon"]
