<?xml-stylesheet type="text/css" href="a.css"?><?xml-stylesheet type="text/xsl" href="a.xsl"?><?xml-stylesheet type="text/xsl" href="b.xsl"?>
<d><n>b</n><n>a</n></d>
