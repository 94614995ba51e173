"""Other programs' files: MegaMek's, MekBay's and spreadsheets."""
