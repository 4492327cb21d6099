"""The word pieces of a RoBERTa teacher."""

from pathlib import Path

from tokenizers import Tokenizer

from corpus import Corpus, PieceTable, pad_pieces


def load_roberta_pieces(corpus: Corpus, directory: Path) -> PieceTable:
    tokenizer = Tokenizer.from_file(str(directory / "tokenizer.json"))
    encodings = tokenizer.encode_batch(list(corpus.surfaces), add_special_tokens=False)
    special_ids = map(tokenizer.token_to_id, ("<s>", "</s>", "<mask>", "Ċ"))
    return PieceTable(pad_pieces([encoding.ids for encoding in encodings]), *special_ids, window_size=460)
