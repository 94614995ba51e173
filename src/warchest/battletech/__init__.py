"""The BattleTech model: designs, units, crews, damage, and what a battle does to them. It knows no money."""
