"""Makes new training essays from those of the training split."""

from dataclasses import replace

import numpy as np

from corpus import (
    FEATURE_SCALE,
    IS_MISSPELLED,
    LEXICAL_COLUMNS,
    STARTS_PARAGRAPH,
    STARTS_SENTENCE,
    Corpus,
    Essay,
    get_offsets,
)

MAX_TRAINING_CLAUSES = 160
CONTEXT_FORM_COUNT = 200  # the most frequent forms, whose adjacency to a word indicates its part of speech
DONOR_COUNT = 100
NEIGHBOUR_COUNT = 64
MIN_WORD_FREQUENCY = 8


def select_clauses(essay: Essay, indices: np.ndarray) -> Essay:
    lengths = essay.clause_lengths[indices]
    tokens = np.repeat(get_offsets(essay.clause_lengths)[indices] - get_offsets(lengths), lengths) + np.arange(
        lengths.sum()
    )
    features = essay.token_features[tokens]
    features[0, [STARTS_SENTENCE, STARTS_PARAGRAPH]] = FEATURE_SCALE
    return Essay(
        essay.entry_ids[tokens],
        features,
        lengths,
        essay.tags[indices],
        essay.effectiveness[indices],
        essay.quality,
        essay.prompt,
        essay.index,
        essay.is_substituted,
    )


def concatenate_unlabelled(first: Essay, second: Essay) -> Essay:
    lengths = np.concatenate([first.clause_lengths, second.clause_lengths])
    unlabelled = np.full(len(lengths), -1)
    entry_ids = np.concatenate([first.entry_ids, second.entry_ids])
    features = np.concatenate([first.token_features, second.token_features])
    return Essay(entry_ids, features, lengths, unlabelled, unlabelled, first.quality * np.nan, first.prompt, -1)


def recombine_essays(essay: Essay, donor: Essay, rng: np.random.Generator) -> Essay:
    """Returns a new, unlabelled essay: some paragraphs and sentences are dropped, reordered or taken from `donor`."""
    joined = concatenate_unlabelled(essay, donor)
    clause_count = len(essay.clause_lengths)
    paragraphs = np.split(
        np.arange(len(joined.clause_lengths)), np.flatnonzero(joined.get_clause_flags(STARTS_PARAGRAPH))[1:]
    )
    own = [paragraph for paragraph in paragraphs if paragraph[0] < clause_count]
    donated = paragraphs[len(own) :]
    body = own[1:-1]
    if rng.random() < 0.5:
        body.append(donated[rng.integers(len(donated)) if len(donated) < 3 else rng.integers(1, len(donated) - 1)])
    body = [body[index] for index in rng.permutation(len(body)) if rng.random() > 0.15]
    opening = donated[0] if rng.random() < 0.15 else own[0]
    closing = [donated[-1] if rng.random() < 0.15 else own[-1]] if len(own) > 1 and rng.random() > 0.1 else []
    sentence_ids = np.cumsum(joined.get_clause_flags(STARTS_SENTENCE))
    is_kept = rng.random(sentence_ids[-1] + 1) > rng.uniform(0, 0.35)
    kept = [
        indices
        for paragraph in [opening, *body, *closing]
        if len(indices := paragraph[is_kept[sentence_ids[paragraph]]])
    ]
    kept = kept or [opening]
    result = select_clauses(joined, np.concatenate(kept))
    first_clauses = get_offsets(np.array([len(indices) for indices in kept]))
    result.token_features[get_offsets(result.clause_lengths)[first_clauses], STARTS_PARAGRAPH] = FEATURE_SCALE
    return result


def augment_layout(essay: Essay, rng: np.random.Generator) -> Essay:
    """Truncates a very long essay, and removes the paragraph breaks of one essay in ten. Labels stay valid."""
    result = select_clauses(essay, np.arange(min(len(essay.clause_lengths), MAX_TRAINING_CLAUSES)))
    if rng.random() < 0.1:
        result.token_features[1:, STARTS_PARAGRAPH] = 0
    return result


def find_donors(corpus: Corpus) -> np.ndarray:
    """For each training essay, the indices of those nearest by TF-IDF. Most ELLIPSE essays have no topic label."""
    counts = np.stack(
        [np.bincount(corpus.word_ids[essay.entry_ids], minlength=corpus.word_count) for essay in corpus.splits["train"]]
    )
    vectors = (np.log1p(counts) * -np.log((counts > 0).mean(0) + 1e-4)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.argpartition(-vectors @ vectors.T, DONOR_COUNT)[:, :DONOR_COUNT].copy()


class WordSubstitution:
    """Replaces topic words by words that occur in similar contexts, so that tags depend less on the topic."""

    def __init__(self, corpus: Corpus) -> None:
        essays = corpus.splits["train"]
        forms, self.form_ids = np.unique(corpus.forms, return_inverse=True)
        entry_ids = np.concatenate([essay.entry_ids for essay in essays])
        token_forms = self.form_ids[entry_ids]
        self.lexical_features = np.zeros((len(forms), 4), np.uint8)
        self.lexical_features[token_forms] = np.concatenate(
            [essay.token_features[:, LEXICAL_COLUMNS] for essay in essays]
        )

        # A style is a combination of leading space and initial capital. Style 0 is " word".
        self.styles = np.array([2 * (surface[0] != " ") + surface.strip()[0].isupper() for surface in corpus.surfaces])
        self.entries_by_style = np.full((len(forms), 4), -1)
        for entry_id, (surface, form) in enumerate(zip(corpus.surfaces, corpus.forms, strict=True)):
            if form.isalpha() and surface.strip() in (form, form.title()):
                self.entries_by_style[self.form_ids[entry_id], self.styles[entry_id]] = entry_id

        frequencies = np.bincount(token_forms, minlength=len(forms))
        ranks = np.argsort(np.argsort(-frequencies, kind="stable"))
        is_spelled_right = self.lexical_features[:, IS_MISSPELLED - LEXICAL_COLUMNS.start] == 0
        is_word = (self.entries_by_style[:, 0] >= 0) & is_spelled_right & (np.char.str_len(forms) > 2)
        word_forms = np.flatnonzero(is_word & (frequencies >= MIN_WORD_FREQUENCY))
        contexts = np.zeros((len(forms), 2, CONTEXT_FORM_COUNT + 1), np.float32)
        context_ids = np.minimum(ranks[token_forms], CONTEXT_FORM_COUNT)
        np.add.at(contexts, (token_forms[1:], 0, context_ids[:-1]), 1)
        np.add.at(contexts, (token_forms[:-1], 1, context_ids[1:]), 1)
        profiles = np.sqrt(
            contexts[word_forms].reshape(len(word_forms), -1) / frequencies[word_forms, None], dtype=np.float32
        )
        self.neighbours = np.zeros((len(forms), NEIGHBOUR_COUNT), np.int64)
        self.neighbours[word_forms] = word_forms[
            np.argpartition(-profiles @ profiles.T, NEIGHBOUR_COUNT)[:, :NEIGHBOUR_COUNT]
        ]

        # A topic word is in at least 3% of a prompt's essays, and in five times the median share over prompts.
        shares = {}
        for prompt in sorted({essay.prompt for essay in essays}):
            group = [essay for essay in essays if essay.prompt == prompt]
            present = np.concatenate([np.unique(self.form_ids[essay.entry_ids]) for essay in group])
            shares[prompt] = np.bincount(present, minlength=len(forms)) / len(group)
        threshold = np.maximum(0.03, 5 * np.median(list(shares.values()), axis=0))
        background_rates = np.where(ranks > 2 * CONTEXT_FORM_COUNT, 0.1, 0)
        is_replaceable = np.isin(np.arange(len(forms)), word_forms)
        self.rates = {
            prompt: is_replaceable * np.where(share > threshold, 0.7, background_rates)
            for prompt, share in shares.items()
        }

    def substitute_words(self, essay: Essay, rng: np.random.Generator) -> Essay:
        """All occurrences of a form get the same replacement. Tags are kept and quality labels are dropped."""
        forms, occurrences = np.unique(self.form_ids[essay.entry_ids], return_inverse=True)
        is_replaced = (rng.random(len(forms)) < self.rates[essay.prompt][forms])[occurrences]
        new_forms = self.neighbours[forms, rng.integers(NEIGHBOUR_COUNT, size=len(forms))][occurrences][is_replaced]
        entry_ids, features = essay.entry_ids.copy(), essay.token_features.copy()
        styled = self.entries_by_style[new_forms, self.styles[entry_ids[is_replaced]]]
        entry_ids[is_replaced] = np.where(styled >= 0, styled, self.entries_by_style[new_forms, 0])
        features[is_replaced, LEXICAL_COLUMNS] = self.lexical_features[new_forms]
        return replace(
            essay, entry_ids=entry_ids, token_features=features, quality=essay.quality * np.nan, is_substituted=True
        )
