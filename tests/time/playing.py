from warchest import command


def raid(force, track="Raid", *, start=None, **report):
    """Fight a track of the 2009 edition."""
    force("track-start", track=track, **start or {})
    return force("track-finish", victory="none", **report)


def set_date(force, date):
    return force.campaign.do(command("calendar.set-date", date=date))


def dates(*forces):
    return [it.status["force_date"] for it in forces]
