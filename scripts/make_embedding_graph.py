"""Write the multilingual embedding's graph:  python -m scripts.make_embedding_graph

The graph holds no weights. This needs the extra `fit`.
"""

import onnx
from safetensors import safe_open

from scripts.make_reader_graph import LAYER, declare_weights
from xlink.annotating.models import model_cache
from xlink.annotating.tagging.reader.network import HEADS
from xlink.linking import multilingual

GRAPH = """
<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>
embedding (float[texts, pieces, width] given) => (float[texts, pieces, width] {last}) {{
    embedded = LayerNormalization<epsilon = 1e-12>(given, embedded_weight, embedded_bias)
    {layers}
}}
"""


def main():
    states = ["embedded", *(f"narrowed{layer}" for layer in range(multilingual.LAYERS))]
    layers = (
        LAYER.format(given=given, heads=HEADS).replace("@", str(layer))
        for layer, given in enumerate(states[:-1])
    )
    model = onnx.parser.parse_model(GRAPH.format(layers="".join(layers), last=states[-1]))
    base = safe_open(model_cache.folder(model_cache.ENCODER) / "model.safetensors", "numpy")
    declare_weights(model, multilingual.weights(base))
    multilingual.GRAPH.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
