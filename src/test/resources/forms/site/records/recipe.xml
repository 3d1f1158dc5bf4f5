<record><field name="title" required="true"/></record>
