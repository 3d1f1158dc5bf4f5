<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:output method="html"/>
<xsl:template match="/"><xsl:text disable-output-escaping="yes">&lt;!DOCTYPE html&gt;</xsl:text><html><head><title>T</title></head><body><p>a<br/>b</p></body></html></xsl:template>
</xsl:stylesheet>
