<page stylesheet="xsl/heavy.xsl"><param name="q"/></page>
