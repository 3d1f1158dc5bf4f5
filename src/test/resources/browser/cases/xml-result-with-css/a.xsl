<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><xsl:processing-instruction name="xml-stylesheet">type="text/css" href="a.css"</xsl:processing-instruction><list><item>a</item></list></xsl:template>
</xsl:stylesheet>
