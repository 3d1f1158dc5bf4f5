<page stylesheet="xsl/strings.xsl"><param name="q"/></page>
