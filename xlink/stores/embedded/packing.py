"""Deflating the cells that no query looks into. It nearly halves a linked project on disk."""

import zlib
from typing import Any

_SHORTEST = 120  # characters; less gains nothing
_WINDOW = -13  # small, since a stream is set up for each cell; negative leaves out its header
# What most rows have in them. Stored cells refer to these bytes, so they must never change.
_COMMON = (
    b" said that the company of the and in the to the for the with from its has was will would "
    b'{"type":"PLACE","settings":{"method":"auto","threshold":0.7,"embedding":'
    b'"Xenova/all-MiniLM-L6-v2","name":null},"whole":1,"linker":"","signature":"","names":["name:'
    b'"],"by_identifier":false,"revision":"{"block":"surname:","blocks":[],"version":"",'
    b'"described":"","aliases":["","terms":["","profile":[["",null,false],["",null,false]]}'
    b'{"spellings":["name:","names":[["","ORG",true,[],[],"",false,""],["'
    b',"descriptions":["","person":[[""],"",""],"sound":false,"short_forms":[""],"within":"'
    b'{"words":,"associates and places":,"meaning":,"name form":,"amount of text":'
    b'{"digest":"","texts":[""],"pages":[null,null],"ocr":[false,false],"language":"en",'
    b'"chain":{"type":"PERSON","name":"","mentions":[[]],"references":[],"sentences":[[]]},'
    b'"links":[["name:",0.98,{"name ambiguity":3.89},[1,1],null]],'
    b'"machine":{"rivals":[],"confidence":0.9}}'
)


def packed(text: str) -> str | bytes:
    if len(text) < _SHORTEST:
        return text
    stream = zlib.compressobj(3, wbits=_WINDOW, memLevel=5, zdict=_COMMON)
    return stream.compress(text.encode()) + stream.flush()


def unpacked(cell: Any) -> Any:
    if isinstance(cell, bytes):
        return zlib.decompressobj(_WINDOW, _COMMON).decompress(cell).decode()
    return cell
