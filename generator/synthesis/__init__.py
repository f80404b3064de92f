"""The model hand: synthetic handwriting for the page's example and for the study."""

from generator.synthesis.corpus import generate_model_corpus
from generator.synthesis.signature import SHIPPED_SEED, generate_shipped_pair

# The public names that docs/model-hand.md documents.
model_corpus = generate_model_corpus
shipped_pair = generate_shipped_pair

__all__ = [
    "SHIPPED_SEED",
    "generate_model_corpus",
    "generate_shipped_pair",
    "model_corpus",
    "shipped_pair",
]
