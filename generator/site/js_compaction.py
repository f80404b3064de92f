"""Makes JavaScript smaller but no less readable, with a scanner that skips literals."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?\*/[ \t]* )
    | (?P<indentation> (?<=\n) (?:[ ][ ])+ )
    | (?P<operand> "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | [0-9][\w.]* | \+\+ | -- | \] )
    | \.\.\.
    | (?P<word> [.\#]?[\w$]+ )
    | /\*
    | \S
    """,
    re.VERBOSE | re.DOTALL,
)
#: These two match the rest of a literal, after its opening delimiter.
_REGEX_BODY = re.compile(r"(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/\w*")
_TEMPLATE_TEXT = re.compile(r"(?:\\.|[^`\\])*?(?P<end>`|\$\{)", re.DOTALL)
#: After these keywords a slash starts a regular expression. After any other word it is a division.
_EXPRESSION_KEYWORD = re.compile(
    "await|case|delete|do|else|in|instanceof|new|of|return|throw|typeof|void|yield"
)
#: A statement follows the parenthesized header of these keywords.
_HEADER_KEYWORDS = ("for", "if", "while")


def compact_js(source: str) -> str:
    """Return `source` without comments, and without the lines that contained only a comment.

    Every two spaces of indentation become a tab. Strings, template literals and regular
    expressions are unchanged.

    Raises:
        ValueError: A literal or comment is unterminated, or a bracket is unmatched.
    """
    output, position = "", 0
    for token in _find_comments_and_indentation(source):
        output += source[position : token.start()]
        position = token.end()
        if token["indentation"]:
            output += token[0].replace("  ", "\t")
        elif source[position : position + 1] in ("\n", ""):
            output = output.rstrip(" \t")
            if not output or output.endswith("\n"):
                position += 1
        elif "\n" in token[0]:
            # A multiline comment is a line terminator for automatic semicolon insertion.
            output += "\n"
        elif output and not output.endswith((" ", "\t", "\n", "(", "[")):
            output += " "
    return output + source[position:]


def _find_comments_and_indentation(source: str) -> Iterator[re.Match[str]]:
    # For each open bracket: "${" for a template substitution, otherwise the preceding token.
    open_brackets: list[str] = []
    position, previous_text, is_after_operand = 0, "", False
    while token := _TOKEN.search(source, position):
        position, text = token.end(), token[0]
        if token["comment"] or token["indentation"]:
            yield token
            continue
        if text in ('"', "'", "/*") or (text in (")", "}") and not open_brackets):
            raise _create_syntax_error(token)
        bracket_context = open_brackets.pop() if text in (")", "}") else ""
        if text == "`" or bracket_context == "${":
            template_text = _match_literal(_TEMPLATE_TEXT, token)
            position, is_after_operand = template_text.end(), template_text["end"] == "`"
            if not is_after_operand:
                open_brackets.append("${")
        elif text == "/" and not is_after_operand:
            position, is_after_operand = _match_literal(_REGEX_BODY, token).end(), True
        elif text in ("(", "{"):
            open_brackets.append(previous_text)
            is_after_operand = False
        elif text == ")":
            is_after_operand = bracket_context not in _HEADER_KEYWORDS
        elif token["word"]:
            is_after_operand = not _EXPRESSION_KEYWORD.fullmatch(text)
        else:
            is_after_operand = bool(token["operand"])
        # In `for await (...)`, the keyword of the header is `for`.
        if (previous_text, text) != ("for", "await"):
            previous_text = text


def _match_literal(pattern: re.Pattern[str], opening_token: re.Match[str]) -> re.Match[str]:
    if match := pattern.match(opening_token.string, opening_token.end()):
        return match
    raise _create_syntax_error(opening_token)


def _create_syntax_error(token: re.Match[str]) -> ValueError:
    line_number = token.string.count("\n", 0, token.start()) + 1
    return ValueError(f"line {line_number}: unmatched {token[0]}")
