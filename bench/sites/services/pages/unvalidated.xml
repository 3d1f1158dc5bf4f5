<page stylesheet="xsl/count.xsl"><body/></page>
