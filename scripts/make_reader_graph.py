"""Write the reader's graph, which holds no weights:  python -m scripts.make_reader_graph

It needs the extra `fit`, and is due only when the network's build changes.
"""

import onnx

from xlink.annotating.models import model_cache
from xlink.annotating.tagging.reader import network

LAYER = """
    bytes@, step@, zero@ = DynamicQuantizeLinear({given})
    seen@ = com.microsoft.QAttention<num_heads = {heads}>(
        bytes@, attend_weight@, attend_bias@, step@, attend_step@, "", zero@)
    gather@ = com.microsoft.DynamicQuantizeMatMul(
        seen@, gather_weight@, gather_step@, "", gather_bias@)
    gathered@ = com.microsoft.SkipLayerNormalization<epsilon = 1e-12>(
        gather@, {given}, gathered_weight@, gathered_bias@)
    widen@ = com.microsoft.DynamicQuantizeMatMul(
        gathered@, widen_weight@, widen_step@, "", widen_bias@)
    bent@ = com.microsoft.FastGelu(widen@)
    narrow@ = com.microsoft.DynamicQuantizeMatMul(
        bent@, narrow_weight@, narrow_step@, "", narrow_bias@)
    narrowed@ = com.microsoft.SkipLayerNormalization<epsilon = 1e-12>(
        narrow@, gathered@, narrowed_weight@, narrowed_bias@)
"""
GRAPH = """
<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>
reader (float[1, pieces, width] given) => (float[1, pieces, labels] chances) {{
    embedded = LayerNormalization<epsilon = 1e-12>(given, embedded_weight, embedded_bias)
    {layers}
    head = Einsum<equation = "bpw,lw->bpl">({last}, head_weight)
    scores = Add(head, head_bias)
    chances = Softmax(scores)
}}
"""


def declare_weights(model, weights) -> None:
    """Give the graph each weight's name, type and shape, but not its values."""
    for name, value in weights:
        model.graph.initializer.add(
            name=name,
            data_type=onnx.helper.np_dtype_to_tensor_dtype(value.dtype),
            dims=value.shape,
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": "location", "value": "given at run time"}],
        )


def main():
    states = ["embedded", *(f"narrowed{layer}" for layer in range(network.LAYERS))]
    layers = (
        LAYER.format(given=given, heads=network.HEADS).replace("@", str(layer))
        for layer, given in enumerate(states[:-1])
    )
    model = onnx.parser.parse_model(GRAPH.format(layers="".join(layers), last=states[-1]))
    encoder = model_cache.folder(model_cache.ENCODER)
    declare_weights(model, network.Network(encoder).weights().items())
    network.GRAPH.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
