import pytest
from delphin.codecs import simplemrs


@pytest.fixture
def chase():
    """SimpleMRS for "Some cat chases Kim"."""
    return """[ TOP: h0
  INDEX: e2 [ e SF: prop TENSE: pres ]
  RELS: < [ _some_q<0:4> LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg ] RSTR: h5 BODY: h6 ]
          [ _cat_n_1<5:8> LBL: h7 ARG0: x3 ]
          [ _chase_v_1<9:15> LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 [ x PERS: 3 IND: + ] ]
          [ proper_q<16:19> LBL: h9 ARG0: x8 RSTR: h10 BODY: h11 ]
          [ named<16:19> LBL: h12 ARG0: x8 CARG: "Kim" ] >
  HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h12 >
  ICONS: < e2 topic x3 > ]
"""


@pytest.fixture
def edited(chase):
    """Decodes `chase` after replacing each old text with the new one that follows it."""

    def edit(*changes):
        text = chase
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return simplemrs.decode(text)

    return edit
