<?xml-stylesheet type="text/xsl" href="page.xsl"?>
<page><item id="a" price="1.50">One <em>word</em></item></page>
