"""Past these, input is refused at once."""

FILE_BYTES = 128 * 2**20
ARCHIVE_MEMBERS = 50_000
ARCHIVE_BYTES = 512 * 2**20
ARCHIVE_DEPTH = 8
FORMULA_CHARACTERS = 1_000
LARGEST_NUMBER = 10**15
LARGEST_PRICE = 10**12
EXTENDS_DEPTH = 16
TABLE_REFERENCE_DEPTH = 64
DICE_IN_A_ROLL = 100
UNITS_IN_A_FORCE = 10_000
LINK_CHARACTERS = 500_000
FORCES_FOR_EXACT_ODDS = 200
CELLS_IN_A_WORKSHEET = 5_000_000
ELEMENTS_IN_XML = 2_000_000
UNITS_IN_A_FORECAST = 500
TRACKS_IN_A_FORECAST = 100
CELLS_IN_A_CONTRACTS_FORECAST = 50_000_000  # futures × its months and tracks × units
TRACKS_IN_ALL_FUTURES = 20_000_000
PICTURE_BYTES = 30 * 2**20
PICTURE_PIXELS = 80_000_000
PICTURE_BYTES_IN_A_CAMPAIGN = 80 * 2**20  # once shrunk; in base64 they still fit an export
MOST_DAYS = 3650  # that one track, repair or wait takes
SEATS_IN_A_CAMPAIGN = 500
APPLICANTS_WAITING = 60  # to join one campaign
UNITS_IN_AN_APPLICATION = 100
REQUESTS_AT_ONCE = 100  # to one campaign
CALCULATIONS_WAITING = 50  # for one campaign

# On the open internet.
REQUESTS_IN_A_MINUTE = 1_200  # by one link, or by strangers at one address
WRONG_LINKS_IN_A_MINUTE = 30  # from one address
UPLOAD_BYTES = 32 * 2**20
STRANGERS_BYTES = 2**20  # in a request from someone with no seat
CAMPAIGN_BYTES = 2**30  # with its backups and its own catalogue
SPARE_DISK_BYTES = 200 * 2**20
UNITS_IN_A_PLAN = 500  # about a second's work, where 2,000 take ten
