"""Documents as HTML in which everything lights up its words. Nothing is fetched from anywhere.

`reading` and `errors` are the two kinds of page. Both set `prose` and `boxes` in a `frame`. The scripts and styles in
`../data` know the markup by its `data-` attributes, which `light.js` lists.
"""

from drsalign.views.html.errors import comparison_page
from drsalign.views.html.reading import fragment, page

__all__ = ["comparison_page", "fragment", "page"]
