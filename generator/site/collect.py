"""Renders the collect page, on which participants record handwriting samples."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from generator.core.errors import InputError
from generator.core.messages import load_messages
from generator.output.document import render_document
from generator.site.bundler import bundle_modules
from generator.site.js_constants import collect_js_constants

#: Each saved trace includes its prompt, which must fit in RESERVED_BYTES of collect/main.js.
MAX_PROMPT_LENGTH = 1000
MAX_REPETITIONS = 1000
INPUT_TYPES = ("pen", "touch", "mouse")


@dataclass(frozen=True)
class CollectionPlan:
    """What a collect page asks each participant to write.

    Attributes:
        title: The page's title and heading. Must not be blank.
        prompts: The distinct texts to write, in order, of 1 to `MAX_PROMPT_LENGTH` characters.
        repetitions: The number of consecutive samples per prompt, from 1 to `MAX_REPETITIONS`.
        instructions: Plain text shown below the title. Must not be blank.
        consent: Plain text that a participant must agree to before writing. Must not be blank.
        input_type: The only one of `INPUT_TYPES` that can write. By default, all can.

    Raises:
        InputError: If an attribute is outside these limits.
    """

    title: str
    prompts: Sequence[str]
    repetitions: int
    instructions: str | None = None
    consent: str | None = None
    input_type: str | None = None

    def __post_init__(self) -> None:
        for name in ("title", "instructions", "consent"):
            text = getattr(self, name)
            if text is not None and not text.strip():
                raise InputError(f"`{name}` must not be blank, got {text!r}.")
        if self.input_type not in (None, *INPUT_TYPES):
            raise InputError(
                f'`input` must be one of {", ".join(INPUT_TYPES)}, got "{self.input_type}".'
            )
        if not 1 <= self.repetitions <= MAX_REPETITIONS:
            raise InputError(
                f"`repetitions` must be from 1 to {MAX_REPETITIONS:,}, got {self.repetitions}."
            )
        for prompt, count in Counter(self.prompts).items():
            if not 1 <= len(prompt) <= MAX_PROMPT_LENGTH:
                raise InputError(
                    f"Each value of `prompts` must have 1 to {MAX_PROMPT_LENGTH:,} characters, "
                    f"got {len(prompt):,}."
                )
            if count > 1:
                raise InputError(
                    f'The prompt "{prompt}" is given twice. Use `repetitions` to repeat a prompt.'
                )

    @property
    def fingerprint(self) -> str:
        """A hash that identifies the plan in localStorage keys and downloaded file names.

        Changing how it is computed makes participants' stored samples unreachable. It excludes
        `instructions` and `consent`, so that a study can reword them.
        """
        optional_fields = [self.input_type] if self.input_type else []
        serialized_plan = json.dumps([self.title, self.prompts, self.repetitions, *optional_fields])
        return sha256(serialized_plan.encode()).hexdigest()[:8]


def render_collect_page(plan: CollectionPlan) -> str:
    """Return the collect page for `plan` as a self-contained HTML document."""
    plan_constants = {
        "PROMPTS": plan.prompts,
        "REPETITIONS": plan.repetitions,
        "FINGERPRINT": plan.fingerprint,
        "CONSENT": plan.consent,
        "REQUIRED_INPUT": plan.input_type,
    }
    script = bundle_modules(
        ["collect/main.js"],
        {
            "core/constants.js": collect_js_constants(),
            "core/messages.js": {"MESSAGES": load_messages()},
            "collect/plan.js": plan_constants,
        },
    )
    return render_document(
        "collect.html", {"title": plan.title, "plan": plan}, ("pad", "collect"), script
    )
