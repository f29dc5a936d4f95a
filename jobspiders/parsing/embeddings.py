"""Turns short texts into vectors, with a sentence model in ONNX form."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress, no_progress
from jobspiders.parsing.text import strip_control_chars

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_HUB_TIMEOUT = 5  # seconds, for the first request, which shows whether the hub can be reached
_MAX_TOKENS = 256
_TOKENS_PER_BATCH = 1024


class Embedder:
    """A loaded sentence model. It is safe to share between threads."""

    def __init__(self, name: str, tokenizer: Path, weights: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or ONNX Runtime sends usage events to Microsoft
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.name = name
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # leaves the other cores to the crawl and to other searches
        try:
            settings = Tokenizer.from_file(tokenizer)
            settings.padding, settings.truncation = None, Truncation(max_length=_MAX_TOKENS)
            self._tokenizer = settings.compile()
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower class
            raise JobspidersError(
                f"The model in {tokenizer.parent} cannot be read: {error}. Fetch it again."
            ) from error
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.dimensions: int = self._session.get_outputs()[0].shape[-1]

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """Return a matrix with one row of unit length for each text."""
        import numpy as np

        tokens = [self._tokenizer.encode(strip_control_chars(text)).ids for text in texts]
        by_length: dict[int, list[int]] = {}
        for row, ids in enumerate(tokens):
            by_length.setdefault(len(ids), []).append(row)
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        # Texts of one length need no padding, which would cost time and shift a quantised model's results.
        for length, rows in by_length.items():
            for start in range(0, len(rows), size := _TOKENS_PER_BATCH // length):
                batch = rows[start : start + size]
                grid = np.array([tokens[row] for row in batch], np.int64)
                given = {"input_ids": grid, "attention_mask": np.ones_like(grid), "token_type_ids": np.zeros_like(grid)}
                vectors[batch] = self._session.run(None, {name: given[name] for name in self._inputs})[0].mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors


def load(model: str, folder: Path) -> Embedder | None:
    """Return the model if it is on this machine. This never uses the network.

    `model` is a name on the Hugging Face hub, or the path of a folder. A relative path starts from `folder`.
    """
    files = _files(model, folder)
    return _loaded(model, *files) if files else None


def fetch(model: str, folder: Path, progress: Progress = no_progress) -> Embedder:
    """Return the model, downloading it first if necessary. The arguments are those of `load`."""
    if not _files(model, folder):
        if own_folder := model_folder(model, folder):
            raise JobspidersError(f"The model folder {own_folder} must hold {_TOKENIZER} and model.onnx.")
        _download(model, progress)
    if not (files := _files(model, folder)):
        raise JobspidersError(f"The model {model} has no ONNX weights. Name another under [search] in config.toml.")
    return _loaded(model, *files)


def _download(model: str, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download, model_info
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        """Passes the hub client's progress on, instead of drawing it."""

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += int(n or 0)
            progress(
                "Downloading the model (kB)", self.n // 1000, (self.total - self.n) // 1000 if self.total else None
            )

    try:
        offered = [file.rfilename for file in model_info(model, timeout=_HUB_TIMEOUT).siblings or ()]
        for name in (_TOKENIZER, *[name for name in _WEIGHTS if name in offered][:1]):
            hf_hub_download(model, name, tqdm_class=Bar)
    except Exception as error:  # the hub's client passes on the errors of its HTTP library too
        raise JobspidersError(
            f"The model {model} could not be downloaded: {str(error).partition(chr(10))[0]}. "
            'Try again, or name a folder that holds it: model = "PATH" under [search] in config.toml.'
        ) from error


@cache
def _loaded(name: str, tokenizer: Path, weights: Path) -> Embedder:
    return Embedder(name, tokenizer, weights)


def model_folder(model: str, folder: Path) -> Path | None:
    """Return the folder that `model` names, or None if it is a name on the hub."""
    path = folder / Path(model).expanduser()
    return path if path.is_dir() or model.startswith(("/", ".", "~")) or model.count("/") != 1 else None


def _files(model: str, folder: Path) -> tuple[Path, Path] | None:
    """Return the model's tokenizer and weights, if both are on this machine."""
    tokenizer, *weights = (_local_file(model, folder, name) for name in (_TOKENIZER, *_WEIGHTS))
    found = next(filter(None, weights), None)
    return (tokenizer, found) if tokenizer and found else None


def _local_file(model: str, folder: Path, name: str) -> Path | None:
    if own_folder := model_folder(model, folder):
        return own_folder / name if (own_folder / name).is_file() else None
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(model, name)
    return Path(cached) if isinstance(cached, str) else None
