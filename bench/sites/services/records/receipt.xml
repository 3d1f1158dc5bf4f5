<record><field name="scan" type="file" required="true"/></record>
