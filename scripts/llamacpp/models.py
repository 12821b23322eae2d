"""Makes the GGUF files that scripts/llama uses when it is given none."""

from __future__ import annotations

import json
import math
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub
import numpy as np
import safetensors

DEFAULT = "HuggingFaceTB/SmolLM2-135M-Instruct"
Q8_0 = gguf.GGMLQuantizationType.Q8_0

LLAMA_3_8B = {
    "hidden_size": 4096,
    "intermediate_size": 14336,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "num_hidden_layers": 32,
    "vocab_size": 128256,
    "max_position_embeddings": 8192,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500000,
}


def _llama_writer(path: Path, config: dict[str, Any]) -> gguf.GGUFWriter:
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_vocab_size(config["vocab_size"])
    return writer


def _download(name: str) -> Path:
    return Path(huggingface_hub.hf_hub_download(DEFAULT, name))


def default(work: Path) -> Path:
    """SmolLM2 with its matrices in q8_0."""
    path = work / "SmolLM2-135M-Instruct-q8_0.gguf"
    if path.exists():
        return path
    print(f"Downloading {DEFAULT} (270 MB), and converting it to {path}", file=sys.stderr)
    config = json.loads(_download("config.json").read_bytes())
    draft = path.with_suffix(".part")
    writer = _llama_writer(draft, config)

    tokenizer = json.loads(_download("tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(numbers, key=numbers.get))
    writer.add_token_types(
        [kinds.CONTROL if number in special else kinds.NORMAL for number in range(len(numbers))]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    depth = config["hidden_size"] // config["num_attention_heads"]
    for name, stored in safetensors.deserialize(_download("model.safetensors").read_bytes()):
        raw = np.frombuffer(stored["data"], np.uint8)
        values = gguf.dequantize(raw, gguf.GGMLQuantizationType[stored["dtype"]])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # RoPE pairs a head's two halves in this file, and neighbours in llama.cpp.
            values = values.reshape(-1, 2, depth // 2, config["hidden_size"]).swapaxes(1, 2)
        values = values.reshape(stored["shape"])
        name = names.get_name(name, try_suffixes=[".weight"])
        if values.ndim == 1:
            writer.add_tensor(name, values)
        else:
            writer.add_tensor(name, gguf.quantize(values, Q8_0), raw_dtype=Q8_0)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return draft.replace(path)


@contextmanager
def llama_8b_shapes(work: Path) -> Iterator[tuple[Path, int]]:
    """A sparse file of two layers of q8_0 zeros, and the number of layers that it lacks."""
    layers, config = 2, LLAMA_3_8B
    width, inner = config["hidden_size"], config["intermediate_size"]
    kv_width = width // config["num_attention_heads"] * config["num_key_value_heads"]
    layer = {
        "attn_norm": (width,),
        "attn_q": (width, width),
        "attn_k": (kv_width, width),
        "attn_v": (kv_width, width),
        "attn_output": (width, width),
        "ffn_norm": (width,),
        "ffn_gate": (inner, width),
        "ffn_up": (inner, width),
        "ffn_down": (width, inner),
    }
    shapes = {f"blk.{i}.{name}": shape for i in range(layers) for name, shape in layer.items()}
    shapes.update(token_embd=(config["vocab_size"], width), output_norm=(width,))

    with tempfile.TemporaryDirectory(dir=work) as directory:
        path = Path(directory, "Llama-3-8B-shapes-q8_0.gguf")
        writer = _llama_writer(path, {**config, "num_hidden_layers": layers})
        writer.add_tokenizer_model("none")
        total = 0
        for name, shape in shapes.items():
            kind = Q8_0 if len(shape) > 1 else gguf.GGMLQuantizationType.F32
            size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
            writer.add_tensor_info(f"{name}.weight", shape, np.dtype(np.float32), size, kind)
            total += size
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        writer.close()
        with path.open("ab") as file:
            file.truncate(file.tell() + gguf.GGUF_DEFAULT_ALIGNMENT + total)
        yield path, int(config["num_hidden_layers"]) - layers
