import builtins
import os
from pathlib import Path

import pytest

from jobspiders.parsing.embeddings import Embedder
from tests.support import ROOT


def test_telemetry_is_turned_off_before_onnx_runtime_is_imported(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    real_import = builtins.__import__

    def stop_at_the_runtime(name, *args):
        if name == "onnxruntime":
            raise ImportError(f"ORT_DISABLE_TELEMETRY={os.environ.get('ORT_DISABLE_TELEMETRY')}")
        return real_import(name, *args)

    monkeypatch.setattr(builtins, "__import__", stop_at_the_runtime)
    with pytest.raises(ImportError, match="ORT_DISABLE_TELEMETRY=1"):
        Embedder("model", Path("tokenizer.json"), Path("model.onnx"))


def test_no_other_module_imports_the_runtime():
    users = [path.name for path in (ROOT / "jobspiders").rglob("*.py") if b"onnxruntime" in path.read_bytes()]
    assert users == ["embeddings.py"]
