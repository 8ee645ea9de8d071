"""The most that a results file may hold. The page states them before it can read any file."""

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_FILES = 1_000
MAX_JSON_DEPTH = 100
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_VALUES = 30_000_000
MAX_CLASSES = 200
MAX_MODELS = 200
MAX_CELLS = 500
MAX_ESTIMATES = 50_000
LEAST_RESAMPLES = 100
MAX_RESAMPLES = 100_000
MAX_DRAWS = 1_000_000_000
# The files of a folder that are opened.
SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".eval"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
)
