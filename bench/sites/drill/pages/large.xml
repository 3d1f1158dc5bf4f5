<page stylesheet="xsl/large.xsl"><param name="q"/></page>
