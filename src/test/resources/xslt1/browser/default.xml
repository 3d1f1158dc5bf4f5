<?xml-stylesheet type="text/xsl" href="a.xsl"?><d><i n="2">b</i> <i n="10">c</i> <e/><i n="1">a</i></d>
