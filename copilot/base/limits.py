"""Stated limits on input, all set well above real use."""

MEGABYTE = 1024 * 1024

# Chats
MESSAGE_CHARACTERS = 2_000
CHAT_TURNS = 200
CHAT_FILE_BYTES = 16 * MEGABYTE
LLM_SECONDS = 6
LLM_REPLY_BYTES = MEGABYTE
LLM_VISITOR_CALLS = 50  # In a day, on a hosted server.
LLM_DAILY_CALLS = 1_000  # By all of its visitors together.

# Catalog files
UPLOAD_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 2_048 * MEGABYTE
PACKING_RATIO = 200  # How many times its size a file may unpack to, once that is over ALWAYS_UNPACKED_BYTES.
ALWAYS_UNPACKED_BYTES = 32 * MEGABYTE
LINE_BYTES = MEGABYTE
FILE_LINES = 20_000_000
CATALOG_ROWS = 1_000_000
TABLE_COLUMNS = 2_000
ITEM_BYTES = 8 * MEGABYTE  # One product of a JSON document or an XML feed.
WORKBOOK_BYTES = 400 * MEGABYTE
VARIANTS = 4_096  # Rows of one product.
NESTING = 512  # Tags within tags.

# Sessions and runs
SESSION_ROWS = 10_000
SESSIONS_BYTES = 20 * MEGABYTE
GAMES_IN_A_RUN = 1_000
RESULTS_BYTES = 10 * MEGABYTE
RUN_PART_BYTES = 32 * MEGABYTE  # A run's summary, or one of its transcripts, unpacked.

# Reports that wait for the host
REPORTS_BYTES = 100 * MEGABYTE
REPORTS_OF_ONE_VISITOR = 20

# The server
OPEN_CATALOGS = 4
WAITING_JOBS = 8  # In each lane.
JOBS_OF_ONE_VISITOR = 3  # Waiting or running, in each lane.
KEPT_UPLOAD_BYTES = 5_120 * MEGABYTE  # Uploaded catalogs and their indexes, together on disk.

# Jobs
JOB_BYTES = 4_096 * MEGABYTE
SILENT_JOB_SECONDS = 10 * 60
PREVIEW_BYTES = 900 * MEGABYTE
PREVIEW_SECONDS = 8  # Of processor time, and one more for each megabyte of the file.
IMPORT_SECONDS = 30 * 60
RUN_SECONDS = 60 * 60
EMBEDDING_SECONDS = 12 * 60 * 60
DOWNLOAD_BYTES_A_SECOND = 10_000  # Any slower, and a download is given up.
