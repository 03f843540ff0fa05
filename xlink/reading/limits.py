"""The sizes past which a file is refused, so that no one file can exhaust the machine."""

MB = 1_000_000

FILE_BYTES = 500 * MB  # PDF and DOCX
MAIL_BYTES = 100 * MB  # one message with its attachments
MARKUP_BYTES = 50 * MB  # text, HTML, one record, the XML of a DOCX; parsing multiplies the size
UNPACKED_BYTES = 200 * MB  # gzip may always unpack to this,
UNPACKED_RATIO = 100  # and beyond it to this many times its own size
MARKDOWN_BYTES = 5 * MB
TAGS = 500_000  # in one page
UNCLOSED_TAGS = 20_000
CHARACTERS = 20_000_000  # one document
ID_BYTES = 400  # a search server takes 512
NESTING = 10  # files within files
PARSER_BYTES = 1000 * MB  # what reading one PDF may take
PARSER_SECONDS = 300

TOO_MANY_CHARACTERS = f"over the limit of {CHARACTERS:,} characters; split it"
TOO_DEEP = f"packed deeper than the limit of {NESTING} levels; unpack it first"
