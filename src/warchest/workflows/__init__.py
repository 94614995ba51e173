"""The things that people do with a campaign, one to a module or folder. Each goes through the gate."""
